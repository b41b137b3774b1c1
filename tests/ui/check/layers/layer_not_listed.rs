// Code that is bound by a layer runs only on a registry that lists it. Add it to `layers`.

use ecs_registry::layer;
use ecs_registry::prelude::*;

pub struct Body(f32);

fn install<R: physics::Layer>(_schedule: &mut Schedule<R>) {}

layer! {
    mod physics {
        components: { Body: Dense },
    }
}

registry! {
    struct World {
        capacity: 64,
        layers: [],
        components: {},
    }
}

fn main() {
    install(&mut Schedule::<World>::new());
}
