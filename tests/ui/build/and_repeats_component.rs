// Two tuples in an `And` may not share a component. Keep one; only a blueprint's value can be replaced.

use ecs_registry::And;
use sample::*;

fn main() {
    let mut world = World::new();
    world.spawn(And((Position(0), Velocity(1)), And(&Blueprint::new(), (Ammo(5), Position(2))))); // error
}
