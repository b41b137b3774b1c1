//! Safe programs that lean on what the unsafe code assumes. Those that must not compile are in `tests/ui`.

#![forbid(unsafe_code)]

mod chunks;
mod cursors;
mod hash_order;
mod lending;
#[cfg(feature = "rayon")]
mod parallel;
mod threads;
