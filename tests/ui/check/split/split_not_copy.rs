// `Split` lends copies, so it takes only `Copy` types.

use ecs_registry::prelude::*;

struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Split },
    }
}

fn main() {
    World::new();
}
