//! Words as a row of bits, lowest first.
//!
//! `bitvec` does the work wherever it builds. Its dependency `radium` guesses a target's atomics from its name, and so
//! may fail on one that lacks any.

#[cfg(target_has_atomic = "64")]
pub use by_bitvec::{count, get, set};
#[cfg(not(target_has_atomic = "64"))]
pub use by_hand::{count, get, set};

#[cfg(target_has_atomic = "64")]
mod by_bitvec {
    use bitvec::slice::BitSlice;

    #[inline]
    pub fn get(words: &[usize], index: usize) -> bool {
        BitSlice::<usize>::from_slice(words)[index]
    }

    #[inline]
    pub fn set(words: &mut [usize], index: usize, value: bool) {
        BitSlice::<usize>::from_slice_mut(words).set(index, value);
    }

    #[inline]
    pub fn count(words: &[usize]) -> usize {
        BitSlice::<usize>::from_slice(words).count_ones()
    }
}

#[cfg(any(test, not(target_has_atomic = "64")))]
mod by_hand {
    const BITS: usize = usize::BITS as usize;

    #[inline]
    pub fn get(words: &[usize], index: usize) -> bool {
        words[index / BITS] >> (index % BITS) & 1 != 0
    }

    #[inline]
    pub fn set(words: &mut [usize], index: usize, value: bool) {
        let (word, place) = (&mut words[index / BITS], index % BITS);
        *word = *word & !(1 << place) | usize::from(value) << place;
    }

    #[inline]
    pub fn count(words: &[usize]) -> usize {
        words.iter().map(|word| word.count_ones() as usize).sum()
    }
}

#[cfg(all(test, target_has_atomic = "64"))]
#[test]
fn both_ways_agree() {
    let (mut ours, mut theirs) = ([0; 3], [0; 3]);
    for step in 0..1000 {
        let (index, value) = (step * 37 % (3 * usize::BITS as usize), step % 5 < 3);
        assert_eq!(by_hand::get(&ours, index), get(&theirs, index));
        by_hand::set(&mut ours, index, value);
        set(&mut theirs, index, value);
        assert_eq!((ours, by_hand::count(&ours)), (theirs, count(&theirs)));
    }
}
