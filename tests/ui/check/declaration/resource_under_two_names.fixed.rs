use ecs_registry::prelude::*;

#[derive(Default)]
struct Score(u32);
#[derive(Default)]
struct Lives(u32);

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
