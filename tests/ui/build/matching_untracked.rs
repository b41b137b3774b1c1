// Only a `Tracked` component records its changes. Wrap its strategy.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn main() {
    World::new().view::<Entity>().matching::<Changed<Position>>().count(); // error
}
