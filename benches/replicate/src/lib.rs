//! A server and its clients in one process. The method is in `docs/replication.md`.

pub mod ours;
#[cfg(feature = "replicon")]
pub mod replicon;
pub mod work;
