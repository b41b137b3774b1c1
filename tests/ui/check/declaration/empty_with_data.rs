// `Empty` stores one bit per entity and no value. Pick a strategy that stores values.

use ecs_registry::prelude::*;

struct Health(u32);

registry! {
    struct World {
        capacity: 64,
        components: { Health: Empty },
    }
}

fn main() {
    World::new().create();
}
