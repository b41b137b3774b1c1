//! The whole frames in each library.

pub mod bevy;
pub mod fields;
pub mod gecs;
pub mod hecs;
mod hecs_battle;
pub mod shipyard;
pub mod sparsey;
pub mod specs;
