// Under `Inline`, `new` is a `const fn` and cannot call `Default`. Give the resource a constant value.

use ecs_registry::prelude::*;

#[derive(Default)]
struct Score(u32);

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: {},
        resources: { Score },
    }
}

fn main() {
    World::new().create();
}
