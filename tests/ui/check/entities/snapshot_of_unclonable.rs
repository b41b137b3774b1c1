// A snapshot clones every component, resource and event. Derive `Clone`, or mark the item `#[transient]`.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn main() {
    _ = World::new().snapshot();
}
