// Saves and checksums cover every component and resource. Derive serde's traits, or mark the item `#[transient]`.

use ecs_registry::prelude::*;

struct Sprite(u32);

registry! {
    struct World {
        capacity: 64,
        components: {
            Sprite: Dense,
        },
    }
}

fn main() {
    _ = World::new().checksum();
}
