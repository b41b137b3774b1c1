// There are two placements. Write `Lowest` or `ByKind`.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        placement: ByType,
        components: { Position: Dense },
    }
}

fn main() {
    World::new().create();
}
