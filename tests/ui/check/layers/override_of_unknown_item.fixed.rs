use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Body(f32);
pub struct Hit;

layer! {
    mod physics {
        components: { Body: Dense },
        events: { Hit: 8 },
    }
}

registry! {
    struct World {
        capacity: 64,
        layers: [physics { Body: Sparse<4> }],
        components: {},
    }
}

fn main() {
    World::new().create();
}
