use sample::*;

fn main() {
    let mut world = World::new();
    world.spawn((Position(0), Velocity(1)));
}
