// Each entry of `layers` is the path of a module that `layer!` made. Correct the path.

use ecs_registry::layer;
use ecs_registry::prelude::*;

mod physics {
    use super::*;

    pub struct Body(f32);

    layer! { pub(crate) mod physics { components: { Body: Dense } } }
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
