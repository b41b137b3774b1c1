use ecs_registry::layer;
use ecs_registry::prelude::*;

#[derive(Default)]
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
        layers: [physics],
        components: {},
    }
}

fn main() {
    World::new().create();
}
