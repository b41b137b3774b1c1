//! What a registry can do beyond components and systems.
//!
//! The data of tags and links is in `state`, which also runs the hooks. The calls that a game makes are here.

#[cfg(feature = "alloc")]
pub mod append;
pub mod blueprint;
#[cfg(feature = "serde")]
pub mod by_id;
pub mod duplicate;
pub mod hooks;
pub mod inspect;
#[cfg(feature = "alloc")]
pub mod lineage;
#[cfg(feature = "alloc")]
pub mod prefab;
pub mod relations;
#[cfg(feature = "serde")]
pub mod save;
pub mod snapshot;
#[cfg(feature = "alloc")]
pub mod tags;
