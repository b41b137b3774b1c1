use ecs_registry::prelude::*;

#[derive(Clone)]
struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn main() {
    _ = World::new().clone();
}
