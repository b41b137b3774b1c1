// Items are separated by commas. Add the one that is missing.

use ecs_registry::prelude::*;

struct Position(f32);
struct Frozen;

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense Frozen: Empty },
    }
}

fn main() {
    World::new().create();
}
