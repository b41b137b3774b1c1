use ecs_registry::prelude::*;

registry! {
    struct World {
        capacity: 64,
        components: {},
    }
}

fn main() {
    println!("{:?}", World::new());
}
