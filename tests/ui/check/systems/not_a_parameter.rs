// A system takes only what the registry can supply. Wrap a resource in `Res` or `ResMut`, and let a closure capture
// anything else.

use sample::*;

fn show(_: &Score) {}

fn main() {
    let mut world = World::new();
    world.run(show);
}
