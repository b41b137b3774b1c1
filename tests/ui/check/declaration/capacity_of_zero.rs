// The capacity is the most entities alive at once. Make it from 1 to 2^31.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 0,
        components: { Position: Dense },
    }
}

fn main() {
    World::new().create();
}
