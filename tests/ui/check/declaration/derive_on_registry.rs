// A registry is already `Clone`, `Debug` and `PartialEq` when its contents are, and always `Default`. Remove the
// derive.

use ecs_registry::prelude::*;

registry! {
    #[derive(Debug)]
    struct World {
        capacity: 64,
        components: {},
    }
}

fn main() {
    println!("{:?}", World::new());
}
