// `Sparse` needs to know how many entities can have the component. Give it a number.

use ecs_registry::prelude::*;

struct Player;

registry! {
    struct World {
        capacity: 64,
        components: { Player: Sparse },
    }
}

fn main() {
    World::new().create();
}
