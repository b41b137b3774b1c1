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

/// A bit for each byte, all of which are 0 or 1.
#[inline]
pub fn pack(bytes: &[u8; BITS]) -> u64 {
    // The product has the low bit of each of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |mask, eight| mask << 8 | gather(eight))
}
