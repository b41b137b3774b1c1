// Components are told apart by type, so two names cannot share one. Wrap each in a struct of its own.

use ecs_registry::prelude::*;

type Health = u32;
type Mana = u32;

registry! {
    struct World {
        capacity: 64,
        components: { Health: Dense, Mana: Dense },
    }
}

fn main() {
    World::new().create();
}
