use ecs_registry::prelude::*;

struct Player;

registry! {
    struct World {
        capacity: 64,
        components: { Player: Sparse<4> },
    }
}

fn main() {
    World::new().create();
}
