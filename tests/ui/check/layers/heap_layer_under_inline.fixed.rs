use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Gravity(f32);

layer! {
    mod physics {
        memory: Inline,
        resources: { Gravity: Gravity(9.8) },
    }
}

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        layers: [physics],
        components: {},
    }
}

fn main() {
    World::new().create();
}
