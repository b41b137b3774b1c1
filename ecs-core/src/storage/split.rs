use core::mem::ManuallyDrop;
use core::ptr;

use super::address::Lacks;
use super::dense::copy_held;
use super::pieces::{copy_pieces, piece_size};
use super::tracking::Untracked;
use super::{RawStorage, Storage, Strategy};
use crate::base::mask::{Mask, RawMask, Spot, Word, ones};
use crate::base::memory::{Buffer, Layout, Memory, blank_struct};
use crate::base::strategy::{StrategyName, Variety};

/// `Dense` with each part of the value in an array of its own: all the `x`, then all the `y`. For small values that hot
/// loops work on.
///
/// A loop then touches only the fields that it uses, and its branches vectorise. It takes any `Copy` type. A split value
/// has no address, so whatever takes a closure lends it a copy, and a call that returns a reference does not compile:
/// use [`read`](crate::api::Registry::read), [`update`](crate::api::Registry::update) or [`Val`](crate::api::Val).
#[derive(Clone, Copy, Debug)]
pub struct Split;

// SAFETY: both are built for `L`.
unsafe impl Strategy for Split {
    const NAME: StrategyName = StrategyName::new(Variety::Split, None);
    type Storage<T: 'static, L: Layout, const SLOTS: usize> = SplitStorage<T, L, SLOTS>;
    type Tracker<L: Layout> = Untracked;
}

/// The room of `SLOTS` values, cut into an array of `SLOTS` pieces for each piece of a value.
pub struct SplitStorage<T: 'static, L: Layout, const SLOTS: usize> {
    present: Mask<L>,
    pieces: <L::Memory as Memory>::Buffer<T, SLOTS>,
}

blank_struct!([T, L: Layout, const SLOTS: usize] SplitStorage<T, L, SLOTS> { present, pieces });

// SAFETY: the presence invariant: slot `i` of the arrays holds the pieces of a value exactly when bit `i` is set.
unsafe impl<T, L: Layout, const SLOTS: usize> Storage for SplitStorage<T, L, SLOTS> {
    type Value = T;
    type Raw = RawSplit<T, SLOTS>;

    #[inline(always)]
    unsafe fn raw(this: *const Self) -> Self::Raw {
        const { assert!(SLOTS >= L::CAPACITY) };
        // SAFETY: the caller passes a live storage.
        unsafe {
            RawSplit {
                present: Mask::raw(&raw const (*this).present),
                pieces: Buffer::start(&raw const (*this).pieces),
            }
        }
    }

    fn count(&self, words: usize) -> usize {
        self.present.count(words)
    }

    fn bytes(&self) -> usize {
        Mask::<L>::BYTES + SLOTS * size_of::<T>()
    }

    #[inline(always)]
    unsafe fn insert(&mut self, index: usize, value: T) -> *mut T {
        // SAFETY: the caller keeps the index below the capacity.
        unsafe { self.stage(Spot::of(index), value) };
        self.present.insert(index);
        ptr::null_mut()
    }

    #[inline(always)]
    unsafe fn stage(&mut self, spot: Spot, value: T) {
        // SAFETY: the caller keeps the index below the capacity, and the value moves into the arrays.
        unsafe { Self::raw(ptr::from_mut(self)).store(spot, &*ManuallyDrop::new(value)) }
    }

    #[inline(always)]
    unsafe fn commit(&mut self, word: usize, bits: Word) {
        self.present.insert_word(word, bits);
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) -> Option<T> {
        // SAFETY: the presence invariant: the bit was set, and is now clear.
        self.present.take(index).then(|| ManuallyDrop::into_inner(unsafe { Self::raw(self).copy(Spot::of(index)) }))
    }

    #[inline(always)]
    fn discard(&mut self, index: usize) {
        self.present.remove(index);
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
        for index in (0..words).flat_map(|word| ones(word, source.present.words()[word])) {
            // SAFETY: the source holds the index, and this storage does not yet.
            unsafe { self.insert(index, Self::raw(source).lend(Spot::of(index), T::clone)) };
        }
    }

    unsafe fn fill_bitwise(&mut self, source: &Self, words: usize) {
        let piece = piece_size::<T>();
        // SAFETY: both are live.
        let (from, to) = unsafe { (Self::raw(source).pieces, Self::raw(ptr::from_mut(self)).pieces) };
        // In each array a word takes `piece` cache lines, which stream about twice as fast as the line of a lone value.
        copy_held::<L>(
            &source.present.words()[..words],
            |bits| 2 * bits.count_ones() as usize > piece,
            |indices| {
                for array in 0..size_of::<T>() / piece {
                    let at = (array * SLOTS + indices.start) * piece;
                    // SAFETY: the indices are below the capacity, so within the array, and pieces may be any bytes.
                    unsafe {
                        to.cast::<u8>()
                            .add(at)
                            .copy_from_nonoverlapping(from.cast::<u8>().add(at), indices.len() * piece)
                    };
                }
            },
        );
        self.present.copy_from(&source.present, words);
    }
}

pub struct RawSplit<T, const SLOTS: usize> {
    present: RawMask,
    pieces: *mut T,
}

impl<T, const SLOTS: usize> Copy for RawSplit<T, SLOTS> {}

impl<T, const SLOTS: usize> Clone for RawSplit<T, SLOTS> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const SLOTS: usize> RawSplit<T, SLOTS> {
    /// The first piece of a slot.
    ///
    /// # Safety
    ///
    /// The spot is below the capacity.
    #[inline(always)]
    unsafe fn slot(self, spot: Spot) -> *mut u8 {
        let (first, piece) =
            (self.pieces.cast::<u8>(), const { if size_of::<T>() == 0 { 0 } else { piece_size::<T>() } });
        // SAFETY: the first array, if there is one, has a piece for each index, so nothing overflows.
        unsafe { first.add(spot.base.unchecked_mul(piece)).add(spot.offset.unchecked_mul(piece)) }
    }
}

impl<T, const SLOTS: usize> RawStorage for RawSplit<T, SLOTS> {
    type Value = T;
    type Address = Lacks<T>;
    type Room = T;

    const SPLIT: bool = true;
    const BY_INDEX: bool = true;

    presence_by_mask!();
    starts_at!(pieces);

    unsafe fn value(&mut self, _index: usize) -> *mut T {
        unreachable!("a `Split` value has no address")
    }

    #[inline(always)]
    unsafe fn load(&mut self, spot: Spot, to: *mut T) {
        // SAFETY: the contract of `RawStorage` keeps the index below the capacity, and the caller gives room.
        unsafe { copy_pieces::<T, SLOTS, 1>(self.slot(spot), to.cast()) }
    }

    #[inline(always)]
    unsafe fn store(&mut self, spot: Spot, from: *const T) {
        // SAFETY: as in `load`, and the caller has the slot to itself.
        unsafe { copy_pieces::<T, 1, SLOTS>(from.cast(), self.slot(spot)) }
    }
}
