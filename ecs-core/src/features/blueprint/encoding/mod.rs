//! A blueprint through serde: a map from component name to value.

#![forbid(unsafe_code)]

mod names;
mod read;
mod unit;
mod write;

#[cfg(feature = "alloc")]
pub use {names::Named, read::Draft};
