use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Hit;

layer! {
    mod physics {
        events: { Hit },
    }
}

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        layers: [physics { Hit: 16 }],
        components: {},
    }
}

fn main() {
    World::new().create();
}
