// A view, `Commands` and generic code cannot use tags under `Inline` either. Declare a marker component, or use
// `memory: Heap`.

use ecs_registry::prelude::*;

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: {},
    }
}

fn main() {
    World::new().view::<Entity>().tagged("boss").count();
}
