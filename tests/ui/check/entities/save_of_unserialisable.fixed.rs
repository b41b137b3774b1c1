use ecs_registry::prelude::*;

struct Sprite(u32);

registry! {
    struct World {
        capacity: 64,
        components: {
            #[transient]
            Sprite: Dense,
        },
    }
}

fn main() {
    _ = World::new().checksum();
}
