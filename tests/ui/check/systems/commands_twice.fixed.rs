use sample::*;

fn fire(_: Commands<World>) {}

fn main() {
    let mut world = World::new();
    world.run(fire);
}
