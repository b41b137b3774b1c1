// An entity has one value of each component. Keep one.

use sample::*;

fn main() {
    let mut world = World::new();
    world.spawn((Position(0), Velocity(1), Position(2))); // error
}
