// A restore that kept its links would leave them dangling. Remove the attribute.

use ecs_registry::prelude::*;

struct ChildOf;

registry! {
    struct World {
        capacity: 64,
        components: {},
        relations: { #[transient] ChildOf: Tree },
    }
}

fn main() {}
