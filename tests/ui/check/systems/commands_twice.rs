// There is one queue of commands. Take it once, and lend it to helpers as `&mut Commands<World>`.

use sample::*;

fn fire(_: Commands<World>, _: Commands<World>) {}

fn main() {
    let mut world = World::new();
    world.run(fire);
}
