use sample::*;

fn greet() {}

fn main() {
    let mut world = World::new();
    world.run(greet);
}
