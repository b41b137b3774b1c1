//! Prefabs: trees of blueprints, spawned together and linked.

#![deny(unsafe_code)]

mod commands;
#[cfg(feature = "serde")]
mod file;
mod handles;
#[cfg(feature = "serde")]
mod named;
#[cfg(feature = "serde")]
mod origin;
#[cfg(feature = "serde")]
mod reload;
#[cfg(feature = "serde")]
mod set;
mod spawning;
mod tree;

pub use spawning::spawn_prefab;
pub use tree::Prefab;
#[cfg(feature = "serde")]
pub use {
    file::{PrefabError, PrefabReader, ReadsPrefabs},
    named::spawn_named,
    origin::FromPrefab,
    reload::reload,
    set::Prefabs,
};
