// The name of a component is one word, as it goes into accessors and saves. Give a path or a generic type a name.

use ecs_registry::prelude::*;

mod physics {
    pub struct Body(f32);
}

registry! {
    struct World {
        capacity: 64,
        components: { physics::Body: Dense },
    }
}

fn main() {
    World::new().create();
}
