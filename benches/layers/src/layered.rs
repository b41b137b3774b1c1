//! The game with a layer for each part. They are all in this crate, so its build time includes theirs.

#[macro_use]
mod game;

use ecs_registry::layer;
use ecs_registry::prelude::*;

macro_rules! layered {
    ($($part:ident [$($component:ident)*])*) => {
        $(layer! { pub mod $part { components: { $($component: Dense,)* } } })*
        $(part! { $part [$($component)*] $part::Layer + HasResource<u32> })*

        registry! { struct World { capacity: 8192, layers: [$($part),*], components: {}, resources: { u32 } } }

        fn main() {
            game::measure::<World>([$($part),*]);
        }
    };
}

with_parts!(layered);
