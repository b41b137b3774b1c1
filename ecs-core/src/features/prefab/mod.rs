//! Prefabs: trees of blueprints, spawned together and linked.

#![deny(unsafe_code)]

mod commands;
mod handles;
#[cfg(feature = "serde")]
pub mod live;
#[cfg(feature = "serde")]
mod named;
#[cfg(feature = "serde")]
mod origin;
#[cfg(feature = "serde")]
mod reader;
#[cfg(feature = "serde")]
mod references;
#[cfg(feature = "serde")]
mod set;
mod spawning;
mod tree;

pub use spawning::spawn_prefab;
pub use tree::Prefab;
#[cfg(feature = "serde")]
pub use {
    ecs_value::prefabs::PrefabError,
    named::spawn_named,
    origin::FromPrefab,
    reader::{PrefabReader, ReadsPrefabs},
    set::Prefabs,
};
