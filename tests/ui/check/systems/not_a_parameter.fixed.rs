use sample::*;

fn show(_: Res<Score>) {}

fn main() {
    let mut world = World::new();
    world.run(show);
}
