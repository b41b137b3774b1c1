use ecs_registry::prelude::*;

mod physics {
    pub struct Body(f32);
}

registry! {
    struct World {
        capacity: 64,
        components: { Body = physics::Body: Dense },
    }
}

fn main() {
    World::new().create();
}
