// A layer's component can be overridden to `Split` only if it is `Copy`.

use ecs_registry::prelude::*;

#[derive(Clone)]
pub struct Route(Vec<u32>);

layer! { pub mod paths { components: { Route: Packed } } }

registry! {
    struct World {
        capacity: 64,
        layers: [paths { Route: Split }],
        components: {},
    }
}

fn main() {}
