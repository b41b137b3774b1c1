//! Sets of entity slots, 64 to a word.

use core::iter;

pub const BITS: usize = u64::BITS as usize;

/// The word of a slot, and its place in that word.
#[inline]
pub fn split(slot: u32) -> (usize, usize) {
    (slot as usize / BITS, slot as usize % BITS)
}

/// The places of the set bits, lowest first.
#[inline]
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize % BITS);
        mask &= mask.wrapping_sub(1);
        place
    })
}
