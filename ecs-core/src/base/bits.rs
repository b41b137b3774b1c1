//! Counting the bits of many words.
//!
//! `bitvec` does that wherever it builds. Its dependency `radium` guesses a target's atomics from its name, and so may fail
//! on one that lacks any.

#[inline]
pub fn count(words: &[usize]) -> usize {
    core::cfg_select! {
        target_has_atomic = "64" => { bitvec::slice::BitSlice::<usize>::from_slice(words).count_ones() }
        _ => { words.iter().map(|word| word.count_ones() as usize).sum() }
    }
}
