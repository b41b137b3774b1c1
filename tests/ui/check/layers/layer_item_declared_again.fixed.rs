use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Body(f32);

layer! {
    mod physics {
        components: { Body: Dense },
    }
}

registry! {
    struct World {
        capacity: 64,
        layers: [physics { Body: Packed }],
        components: {},
    }
}

fn main() {
    World::new().create();
}
