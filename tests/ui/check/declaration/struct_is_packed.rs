// A registry lends references to what it holds, and those must be aligned. Remove the attribute.

use ecs_registry::prelude::*;

struct Health(u32);

registry! {
    #[repr(packed)]
    struct World {
        capacity: 64,
        components: { Health: Dense },
    }
}

fn main() {
    World::new().create();
}
