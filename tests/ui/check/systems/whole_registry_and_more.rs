// `&World` and `&mut World` already cover everything. Remove the other parameters, and reach their contents through the
// registry.

use sample::*;

fn reset(_: &mut World, mut score: ResMut<Score>) {
    score.0 = 0;
}

fn main() {
    let mut world = World::new();
    world.run(reset);
}
