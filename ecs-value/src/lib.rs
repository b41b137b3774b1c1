//! A value of any serde type, as a tree. Depend on `ecs-registry`; only what it exports is stable.
//!
//! A tree comes from a value, by `Capture`, or from a text, by `read`. It can be edited and merged, and `Replay` makes
//! a value of it again. No part passes through text on the way, so each comes back bit for bit.
//!
//! The module `prefabs` reads and merges whole texts of such values. Nothing here knows of a registry.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod components;
mod names;
mod null;

pub use names::{Names, Suggestion, nearest};
pub use null::is_null;

#[cfg(feature = "alloc")]
pub use {
    capture::Capture,
    error::Error,
    question::Type,
    read::read,
    replay::{Notes, Replay},
    scalar::Scalar,
    unused::complete,
    value::Value,
};

#[cfg(feature = "alloc")]
mod capture;
#[cfg(feature = "alloc")]
mod error;
#[cfg(feature = "alloc")]
mod merge;
#[cfg(feature = "alloc")]
pub mod prefabs;
#[cfg(feature = "alloc")]
mod question;
#[cfg(feature = "alloc")]
mod read;
#[cfg(feature = "alloc")]
mod replay;
#[cfg(feature = "alloc")]
mod scalar;
#[cfg(feature = "alloc")]
mod unused;
#[cfg(feature = "alloc")]
mod value;
