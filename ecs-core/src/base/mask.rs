//! One bit per entity, read a word at a time.

use core::hint::cold_path;
use core::ops::Range;

use crate::base::memory::{Layout, Zeroed, blank_struct};

/// The bits of neighbouring entities, lowest index first.
pub type Word = usize;

/// Entities in a [`Word`].
pub const BITS: usize = Word::BITS as usize;

/// The bit of `index` within its word.
#[inline(always)]
pub const fn bit(index: usize) -> Word {
    1 << (index % BITS)
}

/// The bits of `index` and above within its word.
#[inline(always)]
pub const fn from_bit(index: usize) -> Word {
    Word::MAX << (index % BITS)
}

/// The members of a set among one word of entities.
#[cfg(any(feature = "alloc", feature = "serde"))]
#[derive(Clone, Copy, Debug)]
pub struct MaskWord {
    /// The word's place in a mask.
    pub word: usize,
    /// Its members.
    pub bits: Word,
}

/// An entity index as a sum. A loop keeps `base` fixed, so that a column's address is worked out once per word.
#[derive(Clone, Copy)]
pub struct Spot {
    pub base: usize,
    pub offset: usize,
}

impl Spot {
    #[inline(always)]
    pub const fn of(index: usize) -> Self {
        Self { base: 0, offset: index }
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.base.wrapping_add(self.offset)
    }
}

/// The entity indices that one word names, ascending.
#[derive(Clone, Copy)]
pub struct Ones {
    base: usize,
    bits: Word,
}

/// The indices of `bits`, in the word at this place of a mask.
#[inline(always)]
pub const fn ones(word: usize, bits: Word) -> Ones {
    Ones { base: word * BITS, bits }
}

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return None;
        }
        let index = self.base + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(index)
    }
}

#[inline]
fn count_ones(words: &[Word]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// A set of entity indices.
///
/// Under `ByKind` its words follow a summary, with a bit for each word that is not empty, so that a view passes over
/// other kinds 4,096 entities at a time. The summary runs backwards, so one pointer reaches both.
pub struct Mask<L: Layout>(Zeroed<Word, L::MaskWords>);

blank_struct!([L: Layout] Mask<L> { 0 });

impl<L: Layout> Mask<L> {
    pub const BYTES: usize = (L::SUMMARY + L::WORDS) * size_of::<Word>();

    #[inline(always)]
    pub fn words(&self) -> &[Word] {
        &self.0[L::SUMMARY..]
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.words()[index / BITS] & bit(index) != 0
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn insert(&mut self, index: usize) {
        self.insert_word(index / BITS, bit(index));
    }

    /// Adds some indices of one word.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn insert_word(&mut self, word: usize, bits: Word) {
        let held = &mut self.0[L::SUMMARY..][word];
        let was_empty = *held == 0;
        *held |= bits;
        if L::BY_KIND && was_empty && bits != 0 {
            cold_path();
            *self.summary_of(word) |= bit(word);
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn remove(&mut self, index: usize) {
        let held = &mut self.0[L::SUMMARY..][index / BITS];
        let was_last = *held == bit(index);
        *held &= !bit(index);
        if L::BY_KIND && was_last {
            cold_path();
            *self.summary_of(index / BITS) &= !bit(index / BITS);
        }
    }

    /// Removes some indices of one word.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn remove_word(&mut self, word: usize, bits: Word) {
        let held = &mut self.0[L::SUMMARY..][word];
        let was_last = *held != 0 && *held & !bits == 0;
        *held &= !bits;
        if L::BY_KIND && was_last {
            cold_path();
            *self.summary_of(word) &= !bit(word);
        }
    }

    /// The last word that is not empty, or 0. It is not above `bound`.
    #[inline]
    pub fn last_word(&self, bound: usize) -> usize {
        if !L::BY_KIND {
            return self.words()[..=bound].iter().rposition(|&bits| bits != 0).unwrap_or(0);
        }
        let mut blocks = (0..=bound / BITS).rev();
        blocks
            .find_map(|block| Some(block * BITS + self.0[L::SUMMARY - 1 - block].checked_ilog2()? as usize))
            .unwrap_or(0)
    }

    #[inline(always)]
    fn summary_of(&mut self, word: usize) -> &mut Word {
        &mut self.0[L::SUMMARY - 1 - word / BITS]
    }

    /// The first `words` words, after their summary.
    fn part(words: usize) -> Range<usize> {
        L::SUMMARY.saturating_sub(words.div_ceil(BITS))..L::SUMMARY + words
    }

    /// Removes `index`, and returns whether it was there.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take(&mut self, index: usize) -> bool {
        let present = self.contains(index);
        if present {
            self.remove(index);
        }
        present
    }

    /// The indices in the first `words` words.
    pub fn count(&self, words: usize) -> usize {
        count_ones(&self.words()[..words])
    }

    /// Empties a mask whose indices are all in the first `words` words.
    pub fn clear(&mut self, words: usize) {
        self.0[Self::part(words)].fill(0);
    }

    /// Becomes a copy of `source`. The indices of both are in the first `words` words.
    pub fn copy_from(&mut self, source: &Self, words: usize) {
        self.0[Self::part(words)].copy_from_slice(&source.0[Self::part(words)]);
    }

    /// # Safety
    ///
    /// `this` points at a live mask.
    #[inline(always)]
    pub unsafe fn raw(this: *const Self) -> RawMask {
        // SAFETY: the mask is live.
        RawMask(unsafe { Zeroed::start(&raw const (*this).0).add(L::SUMMARY) })
    }
}

/// A [`Mask`] as a view reads it: with no borrow and no bounds check.
#[derive(Clone, Copy)]
pub struct RawMask(*const Word);

impl RawMask {
    /// # Safety
    ///
    /// The mask is live, nothing writes it, and `word` is below `Layout::WORDS`.
    #[inline(always)]
    pub unsafe fn word(self, word: usize) -> Word {
        // SAFETY: the mask is unchanged, and the word is in bounds.
        unsafe { *self.0.add(word) }
    }

    /// The bits of the 32 entities round `index`, which fit the lane of a float.
    ///
    /// # Safety
    ///
    /// The mask is live, nothing writes it, and `index` is below the capacity.
    #[inline(always)]
    pub unsafe fn half(self, index: usize) -> u32 {
        let swapped = if cfg!(target_endian = "big") { BITS / 32 - 1 } else { 0 };
        // SAFETY: the mask is unchanged, and these bytes are part of the index's word.
        unsafe { *self.0.cast::<u32>().add((index / 32) ^ swapped) }
    }

    /// Which of the `BITS` words from `block * BITS` on are not empty.
    ///
    /// # Safety
    ///
    /// The mask is live, nothing writes it, and `block` is below `Layout::SUMMARY`.
    #[inline(always)]
    pub unsafe fn summary(self, block: usize) -> Word {
        // SAFETY: that many words of summary come before the first word.
        unsafe { *self.0.sub(1 + block) }
    }

    /// # Safety
    ///
    /// The mask is live, nothing writes it, and `index` is below the capacity.
    #[inline(always)]
    pub unsafe fn contains(self, index: usize) -> bool {
        // SAFETY: the mask is unchanged, and the index is in bounds.
        unsafe { self.word(index / BITS) & bit(index) != 0 }
    }
}
