// `ResMut` reads too, as `EventsMut` does. Keep only the parameter that writes.

use sample::*;

fn tally(_: Res<Score>, _: ResMut<Score>) {}

fn main() {
    let mut world = World::new();
    world.run(tally);
}
