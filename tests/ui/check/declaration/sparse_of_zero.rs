// The `N` of `Sparse<N>` and `Packed<N>` is the most entities that can have the component. Make it at least 1.

use ecs_registry::prelude::*;

struct Player;

registry! {
    struct World {
        capacity: 64,
        components: { Player: Sparse<0> },
    }
}

fn main() {
    World::new().create();
}
