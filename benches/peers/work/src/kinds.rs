//! Inputs for the rows that compare our placements.

use crate::seeded;

/// `count` numbers below `kinds`, at random.
pub fn interleaved(count: usize, kinds: u8) -> Vec<u8> {
    let mut rng = seeded();
    (0..count).map(|_| rng.u8(..kinds)).collect()
}

/// The kinds of 100,000 entities in random order: 2,000 of kind 0, one each of the last `singles`, and equal shares of
/// the others.
pub fn crowd(kinds: usize, singles: usize) -> Vec<usize> {
    let large = kinds - singles;
    let others = (1..large).cycle().take(98_000 - singles);
    let mut all: Vec<_> = std::iter::repeat_n(0, 2_000).chain(large..kinds).chain(others).collect();
    seeded().shuffle(&mut all);
    all
}
