use sample::*;

fn tally(_: ResMut<Score>) {}

fn main() {
    let mut world = World::new();
    world.run(tally);
}
