// An item takes only the attributes that the error lists. Correct it, or put it on the type itself.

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
