// Under `Inline` a queue cannot grow. Give the event a size, in its layer or in an override.

use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Hit;

layer! {
    mod physics {
        events: { Hit },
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
