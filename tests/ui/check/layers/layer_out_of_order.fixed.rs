use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Body(f32);

layer! {
    mod space {
    }
}

layer! {
    mod physics {
        needs: [space],
        components: { Body: Dense },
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
