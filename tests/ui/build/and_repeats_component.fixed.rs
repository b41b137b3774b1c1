use ecs_registry::And;
use sample::*;

fn main() {
    let mut world = World::new();
    world.spawn(And((Velocity(1),), And(&Blueprint::new(), (Ammo(5), Position(2)))));
}
