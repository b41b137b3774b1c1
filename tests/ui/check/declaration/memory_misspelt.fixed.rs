use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: { Position: Dense },
    }
}

fn main() {
    World::new().create();
}
