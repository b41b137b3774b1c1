use ecs_registry::prelude::*;

#[derive(Clone, Copy)]
struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Split },
    }
}

fn main() {
    let mut world = World::new();
    let ship = world.spawn((Position(1.0, 2.0),));
    world.insert(ship, (Position(0.0, 0.0),));
}
