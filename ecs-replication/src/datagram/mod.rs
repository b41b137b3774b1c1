//! Whole packets over a link that loses datagrams.
//!
//! A packet is cut into pieces, with spare ones from an erasure code, so that any large enough share of them rebuilds
//! it. The client says nothing of single pieces: its ack of a packet is all that the server hears.

mod batch;
mod coder;
mod inbox;
mod outbox;
mod partial;

use alloc::vec::Vec;

pub use batch::{Batch, Datagrams};
pub use coder::Coder;
pub use inbox::Inbox;
pub use outbox::Outbox;

/// The size up to which a buffer is kept for the next packet, however small that is.
const KEPT: usize = 1 << 20;

/// Empties a buffer for about `len` items. The memory that a large first state took is given back.
fn recycle<T>(buffer: &mut Vec<T>, len: usize) {
    buffer.clear();
    if buffer.capacity() > (KEPT / size_of::<T>()).max(len.saturating_mul(4)) {
        buffer.shrink_to(len);
    }
}
