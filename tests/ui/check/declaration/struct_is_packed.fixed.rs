use ecs_registry::prelude::*;

struct Health(u32);

registry! {
    struct World {
        capacity: 64,
        components: { Health: Dense },
    }
}

fn main() {
    World::new().create();
}
