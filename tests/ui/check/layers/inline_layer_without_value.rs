// A layer under `memory: Inline` cannot call `Default`. Give the resource a constant value.

use ecs_registry::layer;
use ecs_registry::prelude::*;

#[derive(Default)]
pub struct Gravity(f32);

layer! {
    mod physics {
        memory: Inline,
        resources: { Gravity },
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
