use ecs_registry::prelude::*;

struct ChildOf;

registry! {
    struct World {
        capacity: 64,
        components: {},
        relations: { ChildOf: Tree },
    }
}

fn main() {}
