//! One bit per entity, read a word at a time.

use crate::base::bits;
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

/// A set of entity indices.
pub struct Mask<L: Layout>(Zeroed<Word, L::PerWord<Word>>);

blank_struct!([L: Layout] Mask<L> { 0 });

impl<L: Layout> Mask<L> {
    pub const BYTES: usize = L::WORDS * size_of::<Word>();

    #[inline(always)]
    pub fn words(&self) -> &[Word] {
        &self.0
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [Word] {
        &mut self.0
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / BITS] & bit(index) != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize) {
        self.0[index / BITS] |= bit(index);
    }

    #[inline(always)]
    pub fn remove(&mut self, index: usize) {
        self.0[index / BITS] &= !bit(index);
    }

    /// Removes `index`, and returns whether it was there.
    #[inline(always)]
    pub fn take(&mut self, index: usize) -> bool {
        let present = self.contains(index);
        if present {
            self.remove(index);
        }
        present
    }

    /// The indices in the first `words` words.
    pub fn count(&self, words: usize) -> usize {
        bits::count(&self.0[..words])
    }

    /// Empties the first `words` words.
    pub fn clear(&mut self, words: usize) {
        self.0[..words].fill(0);
    }

    /// Copies the first `words` words.
    pub fn copy_from(&mut self, source: &Self, words: usize) {
        self.0[..words].copy_from_slice(&source.0[..words]);
    }

    /// # Safety
    ///
    /// `this` points at a live mask.
    #[inline(always)]
    pub unsafe fn raw(this: *const Self) -> RawMask {
        // SAFETY: the caller's.
        RawMask(unsafe { Zeroed::start(&raw const (*this).0) })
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
        // SAFETY: the caller's.
        unsafe { *self.0.add(word) }
    }

    /// # Safety
    ///
    /// The mask is live, nothing writes it, and `index` is below the capacity.
    #[inline(always)]
    pub unsafe fn contains(self, index: usize) -> bool {
        // SAFETY: the caller's.
        unsafe { self.word(index / BITS) & bit(index) != 0 }
    }
}
