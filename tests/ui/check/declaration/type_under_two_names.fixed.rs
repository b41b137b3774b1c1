use ecs_registry::prelude::*;

struct Health(u32);
struct Mana(u32);

registry! {
    struct World {
        capacity: 64,
        components: { Health: Dense, Mana: Dense },
    }
}

fn main() {
    World::new().create();
}
