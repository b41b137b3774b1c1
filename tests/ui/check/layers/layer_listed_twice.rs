// A layer's name goes into saves, so a registry has one layer of each name. List it once, or rename one of the two.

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
        layers: [physics, physics],
        components: {},
    }
}

fn main() {
    World::new().create();
}
