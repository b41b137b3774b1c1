// `#[entities]` says that the component implements `MapEntities`. Implement it.

use ecs_registry::prelude::*;

struct Guard(Entity);

registry! {
    struct World {
        capacity: 64,
        components: { #[entities] Guard: Dense },
    }
}

fn main() {}
