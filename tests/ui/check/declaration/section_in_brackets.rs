// A section's items go in braces, as the fields of a struct do. Replace the brackets.

use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        components: [Position: Dense],
    }
}

fn main() {
    World::new().create();
}
