// An override names a component or an event of that layer, with no prefix. Correct the name.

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
        layers: [physics { Bodies: Sparse<4> }],
        components: {},
    }
}

fn main() {
    World::new().create();
}
