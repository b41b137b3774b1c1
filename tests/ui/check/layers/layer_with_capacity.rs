// The capacity, placement, version and commands belong to the registry. Remove the section from the layer.

use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Body(f32);

layer! {
    mod physics {
        capacity: 64,
        components: { Body: Dense },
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
