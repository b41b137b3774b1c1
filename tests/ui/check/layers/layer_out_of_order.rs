// A layer's sections come in a fixed order. Put them in that order.

use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Body(f32);

layer! {
    mod space {
    }
}

layer! {
    mod physics {
        components: { Body: Dense },
        needs: [space],
    }
}

registry! {
    struct World {
        capacity: 64,
        layers: [space, physics],
        components: {},
    }
}

fn main() {
    World::new().create();
}
