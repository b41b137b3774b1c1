#![doc = include_str!("../README.md")]
#![no_std]

pub use ecs_core::api::*;
pub use ecs_macros::registry;

/// The names that a game uses: `use ecs_registry::prelude::*;`.
pub mod prelude {
    pub use ecs_core::prelude::*;
    pub use ecs_macros::registry;
}
