// Run-time tags grow as they are used, and `Inline` has no allocator. Declare a marker component, or use `memory:
// Heap`.

use ecs_registry::prelude::*;

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: {},
    }
}

fn main() {
    let mut world = World::new();
    let ship = world.create();
    world.tag(ship, "boss");
}
