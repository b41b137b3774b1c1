// The registry's code must be able to use each type of a layer. Make it `pub`, in a private module to keep it from the
// game.

use ecs_registry::layer;
use ecs_registry::prelude::*;

mod engine {
    use super::*;

    struct Contact;

    layer! { pub(crate) mod physics { components: { Contact: Empty } } }
}

registry! {
    struct World {
        capacity: 64,
        layers: [engine::physics],
        components: {},
    }
}

fn main() {
    World::new().create();
}
