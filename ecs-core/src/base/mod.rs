//! What knows nothing of components: handles, masks, memory, queues and errors.

#[cfg(feature = "serde")]
pub mod dialect;
pub mod entity;
pub mod error;
pub mod mask;
pub mod memory;
pub mod message;
pub mod queue;
pub mod serial;
#[cfg(all(feature = "alloc", feature = "serde"))]
pub mod short_name;
#[cfg(feature = "alloc")]
pub mod sorted;
pub mod strategy;
#[cfg(any(feature = "alloc", feature = "serde"))]
pub mod tag;
pub mod unwind;
