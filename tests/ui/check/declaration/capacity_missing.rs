// Every registry has a fixed capacity. Start the declaration with it.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        components: { Position: Dense },
    }
}

fn main() {
    World::new().create();
}
