use ecs_registry::layer;
use ecs_registry::prelude::*;

mod engine {
    use super::*;

    mod private {
        pub struct Contact;
    }
    use private::Contact;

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
