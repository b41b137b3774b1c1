// There is no default strategy. Name one; `Dense` suits what most entities have.

use ecs_registry::prelude::*;

struct Position(f32);
struct Velocity(f32);

registry! {
    struct World {
        capacity: 64,
        components: { Position: Dense, Velocity },
    }
}

fn main() {
    World::new().create();
}
