use ecs_registry::prelude::*;

#[derive(Default)]
struct Score(u32);

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: {},
        resources: { Score: Score(0) },
    }
}

fn main() {
    World::new().create();
}
