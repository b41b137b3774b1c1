// A resource with no value starts as its default. Give it a value, or implement `Default`.

use ecs_registry::prelude::*;

struct Score(u32);

registry! {
    struct World {
        capacity: 64,
        components: {},
        resources: { Score },
    }
}

fn main() {
    World::new().create();
}
