// What follows the colon is a strategy, not the component's type. Name a strategy.

use ecs_registry::prelude::*;

struct Name(String);

registry! {
    struct World {
        capacity: 64,
        components: { Name: String },
    }
}

fn main() {
    World::new().create();
}
