use core::mem::needs_drop;
use core::ops::Range;
use core::ptr;

use super::address::Whole;
use super::tracking::Untracked;
use super::{RawStorage, Storage, Strategy};
use crate::base::mask::{BITS, Mask, RawMask, Spot, Word, ones};
use crate::base::memory::{Buffer, Layout, Store, blank_struct};
use crate::base::strategy::{StrategyName, Variety};

/// An array indexed by entity, with presence bits: for what most entities have.
///
/// It takes `capacity x (size + 1 bit)`, and is the fastest strategy to iterate, get, add and remove.
#[derive(Clone, Copy, Debug)]
pub struct Dense;

// SAFETY: both are built for `L`.
unsafe impl Strategy for Dense {
    const NAME: StrategyName = StrategyName::new(Variety::Dense, None);
    type Storage<T: 'static, L: Layout, const SLOTS: usize> = DenseStorage<T, L>;
    type Tracker<L: Layout> = Untracked;
}

/// About how many bytes a bulk copy moves in the time that it takes to step to the next value.
const STEP_BYTES: u64 = 24;

pub struct DenseStorage<T: 'static, L: Layout> {
    present: Mask<L>,
    values: L::PerEntity<T>,
}

blank_struct!([T, L: Layout] DenseStorage<T, L> { present, values });

// SAFETY: the presence invariant: slot `i` is initialised exactly when bit `i` is set.
unsafe impl<T, L: Layout> Storage for DenseStorage<T, L> {
    type Value = T;
    type Raw = RawDense<T>;

    #[inline(always)]
    unsafe fn raw(this: *const Self) -> RawDense<T> {
        // SAFETY: the caller passes a live storage.
        unsafe {
            RawDense {
                present: Mask::raw(&raw const (*this).present),
                values: Buffer::start(&raw const (*this).values),
            }
        }
    }

    fn count(&self, words: usize) -> usize {
        self.present.count(words)
    }

    fn bytes(&self) -> usize {
        Mask::<L>::BYTES + L::CAPACITY * size_of::<T>()
    }

    #[inline(always)]
    unsafe fn insert(&mut self, index: usize, value: T) -> *mut T {
        let value = self.values.slots_mut()[index].write(value);
        self.present.insert(index);
        value
    }

    #[inline(always)]
    unsafe fn stage(&mut self, spot: Spot, value: T) {
        // SAFETY: the caller keeps the index below the capacity.
        unsafe { Self::raw(core::ptr::from_mut(self)).value_at(spot).write(value) }
    }

    #[inline(always)]
    unsafe fn commit(&mut self, word: usize, bits: Word) {
        self.present.insert_word(word, bits);
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) -> Option<T> {
        // SAFETY: the presence invariant: the bit was set, and is now clear.
        self.present.take(index).then(|| unsafe { self.values.slots()[index].assume_init_read() })
    }

    #[inline(always)]
    fn discard(&mut self, index: usize) {
        // With nothing to drop, clearing the bit blindly saves a branch that cannot be predicted.
        if needs_drop::<T>() { drop(self.remove(index)) } else { self.present.remove(index) }
    }

    #[inline(always)]
    fn forget_word(&mut self, word: usize, bits: Word) {
        self.present.remove_word(word, bits);
    }

    unsafe fn reset(&mut self, words: usize) {
        self.present.clear(words);
    }

    unsafe fn fill_from(&mut self, source: &Self, words: usize)
    where
        T: Clone,
    {
        let (from, to) = (source.values.slots(), self.values.slots_mut());
        let mut word = 0;
        for run in source.present.words()[..words].chunk_by(|&a, &b| a & b == Word::MAX) {
            if run[0] == Word::MAX {
                // One slice for a run of full words, which for plain data is one `memcpy`.
                let range = word * BITS..(word + run.len()) * BITS;
                // SAFETY: the presence invariant: every bit of the range is set.
                to[range.clone()].write_clone_of_slice(unsafe { from[range].assume_init_ref() });
                (word..word + run.len()).for_each(|word| self.present.insert_word(word, Word::MAX));
            } else {
                for index in ones(word, run[0]) {
                    // SAFETY: the presence invariant: the bit is set.
                    to[index].write(unsafe { from[index].assume_init_ref() }.clone());
                    if needs_drop::<T>() {
                        self.present.insert(index);
                    }
                }
                self.present.insert_word(word, run[0]);
            }
            word += run.len();
        }
    }

    unsafe fn fill_bitwise(&mut self, source: &Self, words: usize) {
        let (from, to) = (source.values.slots(), self.values.slots_mut());
        // SAFETY: both slices are checked to be of this range, and any bytes are a valid `MaybeUninit`.
        let copy = |range: Range<usize>| unsafe {
            ptr::copy_nonoverlapping(from[range.clone()].as_ptr(), to[range.clone()].as_mut_ptr(), range.len());
        };
        let size = size_of::<T>() as u64;
        // A word with few holes is quicker to copy with them.
        let is_crowded = |bits: Word| u64::from(bits.count_ones()) * (size + STEP_BYTES) > BITS as u64 * size;
        if size != 0 {
            copy_held::<L>(&source.present.words()[..words], is_crowded, copy);
        }
        self.present.copy_from(&source.present, words);
    }
}

/// Calls `copy` with ranges that cover the indices of a mask: with its holes where a word `is_crowded`.
#[inline(always)]
pub(super) fn copy_held<L: Layout>(
    words: &[Word],
    is_crowded: impl Fn(Word) -> bool,
    mut copy: impl FnMut(Range<usize>),
) {
    let mut start = 0;
    for (word, &bits) in words.iter().enumerate() {
        if bits != Word::MAX && !is_crowded(bits) {
            if start < word {
                copy(start * BITS..word * BITS);
            }
            ones(word, bits).for_each(|index| copy(index..index + 1));
            start = word + 1;
        }
    }
    copy(L::CAPACITY.min(start * BITS)..L::CAPACITY.min(words.len() * BITS));
}

/// Room for the largest value that a loop copies. A type that fits is no more aligned.
#[repr(align(16))]
pub struct SmallRoom(#[allow(dead_code, reason = "it is used as a `T`")] [u8; 16]);

pub struct RawDense<T> {
    present: RawMask,
    values: *mut T,
}

copy_for_any!(RawDense<T>);

impl<T> RawStorage for RawDense<T> {
    type Value = T;
    type Address = Whole;
    type Room = SmallRoom;

    const BY_INDEX: bool = true;
    const SMALL: bool = size_of::<T>() != 0 && size_of::<T>() <= size_of::<SmallRoom>() && !needs_drop::<T>();

    presence_by_mask!();
    starts_at!(values);

    #[inline(always)]
    unsafe fn value(&mut self, index: usize) -> *mut T {
        // SAFETY: the contract of `RawStorage` keeps `index` below the capacity.
        unsafe { self.values.add(index) }
    }

    #[inline(always)]
    unsafe fn value_at(&mut self, spot: Spot) -> *mut T {
        // SAFETY: the contract of `RawStorage` keeps the sum, and so each part of it, below the capacity.
        unsafe { self.values.add(spot.base).add(spot.offset) }
    }
}
