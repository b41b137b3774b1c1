// Resources and events are told apart by type too. Wrap each in a struct of its own.

use ecs_registry::prelude::*;

type Score = u32;
type Lives = u32;

registry! {
    struct World {
        capacity: 64,
        components: {},
        resources: { Score, Lives },
    }
}

fn main() {
    World::new().create();
}
