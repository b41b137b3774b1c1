// The sections come in a fixed order. Put them in that order.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
        memory: Inline,
    }
}

fn main() {
    World::new().create();
}
