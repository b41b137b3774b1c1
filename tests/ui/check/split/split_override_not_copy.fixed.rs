use ecs_registry::prelude::*;

#[derive(Clone)]
pub struct Route(Vec<u32>);

layer! { pub mod paths { components: { Route: Packed } } }

registry! {
    struct World {
        capacity: 64,
        layers: [paths { Route: Dense }],
        components: {},
    }
}

fn main() {}
