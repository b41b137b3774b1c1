use ecs_registry::prelude::*;

struct Position(f32);

registry! {
    struct World {
        capacity: 64,
        placement: ByKind,
        components: { Position: Dense },
    }
}

fn main() {
    World::new().create();
}
