use ecs_registry::prelude::*;

struct Position(f32, f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense },
    }
}

fn main() {
    World::new().view::<&Position>().count();
}
