// A type is one component, whoever declares it. Remove the game's line; an override changes its strategy.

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
        layers: [physics],
        components: { Body: Packed },
    }
}

fn main() {
    World::new().create();
}
