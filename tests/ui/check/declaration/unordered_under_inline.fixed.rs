use ecs_registry::prelude::*;

struct Name(&'static str);

registry! {
    struct World {
        capacity: 64,
        memory: Inline,
        components: { Name: Packed<16> },
    }
}

fn main() {
    World::new().create();
}
