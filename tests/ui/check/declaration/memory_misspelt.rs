// There are two memories. Write `Heap` or `Inline`.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        memory: Stack,
        components: { Position: Dense },
    }
}

fn main() {
    World::new().create();
}
