//! `snapshot`, `snapshot_into` and `restore`.

mod exactness;
mod panics;
mod transient;
