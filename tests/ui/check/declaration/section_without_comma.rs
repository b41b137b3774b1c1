// Sections are separated by commas, even after a brace. Add one.

use ecs_registry::prelude::*;

struct Position(f32);
struct Killed;

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense }
        events: { Killed },
    }
}

fn main() {
    World::new().create();
}
