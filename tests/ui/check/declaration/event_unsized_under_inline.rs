// Under `Inline` a queue cannot grow. Give the event the most that it holds at once.

use ecs_registry::prelude::*;

struct Killed(Entity);

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: {},
        events: { Killed },
    }
}

fn main() {
    World::new().create();
}
