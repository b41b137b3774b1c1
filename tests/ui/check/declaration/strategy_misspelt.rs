// A strategy is an ordinary type from the prelude. Correct the spelling, or add `use ecs_registry::prelude::*;`.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dence },
    }
}

fn main() {
    World::new().create();
}
