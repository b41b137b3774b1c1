// `components` is not optional. Add it, empty if need be.

use ecs_registry::prelude::*;

struct Killed;

registry! {
    struct World {
        capacity: 64,
        events: { Killed },
    }
}

fn main() {
    World::new().create();
}
