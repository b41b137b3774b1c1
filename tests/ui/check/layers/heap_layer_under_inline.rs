// Under `Inline`, `new` is a `const fn`, so it needs a layer's promise that its initial values are constant. Start the
// layer with `memory: Inline`.

use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Gravity(f32);

layer! {
    mod physics {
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
