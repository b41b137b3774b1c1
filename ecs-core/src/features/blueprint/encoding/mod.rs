//! A blueprint through serde: a map from component name to value.

#![forbid(unsafe_code)]

mod names;
mod read;
#[cfg(feature = "alloc")]
mod trees;
mod unit;
mod write;

#[cfg(feature = "alloc")]
pub use {
    names::Keys,
    read::replay_component,
    trees::{capture_component, read_component},
};
