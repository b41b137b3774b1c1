use ecs_registry::prelude::*;

struct Score(u32);

registry! {
    struct World {
        capacity: 64,
        components: {},
        resources: { Score: Score(0) },
    }
}

fn main() {
    World::new().create();
}
