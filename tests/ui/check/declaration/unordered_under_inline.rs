// `Unordered` is a hash map, and `Inline` has no allocator. Pick a strategy of fixed size, or use `memory: Heap`.

use ecs_registry::prelude::*;

struct Name(&'static str);

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: { Name: Unordered },
    }
}

fn main() {
    World::new().create();
}
