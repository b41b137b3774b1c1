use ecs_registry::prelude::*;

struct Position(f32);
struct Velocity(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense, Velocity: Dense },
    }
}

fn main() {
    World::new().create();
}
