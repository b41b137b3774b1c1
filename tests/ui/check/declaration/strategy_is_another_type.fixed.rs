use ecs_registry::prelude::*;

struct Name(String);

registry! {
    struct World {
        capacity: 64,
        components: { Name: Dense },
    }
}

fn main() {
    World::new().create();
}
