use ecs_registry::prelude::*;

struct Gizmo(f32);

registry! {
    struct World {
        capacity: 64,
        components: {
            #[transient]
            Gizmo: Dense,
        },
    }
}

fn main() {
    World::new().create();
}
