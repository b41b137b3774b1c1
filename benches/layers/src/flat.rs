//! The game with every component in the registry's own declaration.

#[macro_use]
mod game;

use ecs_registry::prelude::*;

macro_rules! flat {
    ($($part:ident [$($component:ident)*])*) => {
        $(part! { $part [$($component)*] $(Has<$component> +)* HasResource<u32> })*

        registry! { struct World { capacity: 8192, components: { $($($component: Dense,)*)* }, resources: { u32 } } }

        fn main() {
            game::measure::<World>([$($part),*]);
        }
    };
}

with_parts!(flat);
