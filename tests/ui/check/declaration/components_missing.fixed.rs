use ecs_registry::prelude::*;

struct Killed;

registry! {
    struct World {
        capacity: 64,
        components: {},
        events: { Killed },
    }
}

fn main() {
    World::new().create();
}
