// An item takes docs, `cfg`, `alias` and `transient`. Correct the attribute, or put it on the type itself.

use ecs_registry::prelude::*;

struct Gizmo(f32);

registry! {
    struct World {
        capacity: 64,
        components: {
            #[temporary]
            Gizmo: Dense,
        },
    }
}

fn main() {
    World::new().create();
}
