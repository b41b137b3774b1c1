use ecs_registry::prelude::*;

registry! {
    struct World {
        capacity: 64,
        memory: Heap,
        components: {},
    }
}

fn main() {
    World::new().view::<Entity>().tagged("boss").count();
}
