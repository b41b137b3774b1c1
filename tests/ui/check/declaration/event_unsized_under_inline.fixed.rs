use ecs_registry::prelude::*;

struct Killed(Entity);

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: {},
        events: { Killed: 16 },
    }
}

fn main() {
    World::new().create();
}
