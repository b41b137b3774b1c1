//! Looking at a registry as a whole, or at one column of it.

#![forbid(unsafe_code)]

mod comparing;
mod describing;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod queues;
mod stats;
mod values;

pub use comparing::Comparing;
pub use describing::Describing;
#[cfg(all(feature = "serde", feature = "alloc"))]
pub use queues::{CommandStats, QueueStats};
pub use stats::{ComponentStats, Stats};
pub use values::Values;
