//! What knows nothing of components: handles, masks, memory, queues and errors.

pub mod entity;
pub mod error;
pub mod mask;
pub mod memory;
pub mod message;
pub mod queue;
pub mod strategy;
pub mod unwind;
