//! `snapshot`, `snapshot_into` and `restore`.

mod transient;
