//! Prefabs: trees of blueprints, spawned together and linked.

#![deny(unsafe_code)]

mod commands;
#[cfg(feature = "serde")]
mod file;
mod spawning;
mod tree;

#[cfg(feature = "serde")]
pub use file::Prefabs;
pub use spawning::spawn_prefab;
pub use tree::Prefab;
