// A registry is `Clone` or `PartialEq` only when every component, resource and event is. Derive it for the one that
// lacks it.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn main() {
    _ = World::new().clone();
}
