//! Two fleets and thousands of homing bullets: a whole game simulation on `ecs-registry`.
//!
//! Start with `world.rs`, which declares the registry, and `sim/battle.rs`, which lists the systems in order.

#![forbid(unsafe_code)]

pub mod args;
pub mod files;
mod sim;
mod world;

pub use sim::*;
pub use world::World;
