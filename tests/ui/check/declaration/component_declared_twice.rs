// A component has one strategy. Remove one of its two lines.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: {
            Position: Dense,
            Position: Packed,
        },
    }
}

fn main() {
    World::new().create();
}
