// A declaration has a fixed set of sections. Correct the name.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        component: { Position: Dense },
    }
}

fn main() {
    World::new().create();
}
