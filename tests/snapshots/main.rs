//! `snapshot`, `snapshot_into` and `restore`.

#[path = "../probe/mod.rs"]
mod probe;

mod exactness;
mod panics;
mod transient;
