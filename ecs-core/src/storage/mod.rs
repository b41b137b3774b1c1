//! The strategies, and the storages that hold one component's values.
//!
//! # The presence invariant
//!
//! A storage owns exactly one initialised value for each index that it says it holds, and no two indices share a
//! value. This is true at every point where user code can run or panic: an index is given up before its value is
//! dropped, and claimed only after its value is written. The one exception lasts from [`Storage::lift`] to
//! [`Storage::sweep`], and only whoever holds the `Destroyer` can see it.
//!
//! Storages do not drop their values; the registry drains them, in ascending index under every strategy.

/// The methods of `RawStorage` that tell which indices it holds, for one with a `RawMask` named `present`.
macro_rules! presence_by_mask {
    () => {
        #[inline(always)]
        unsafe fn word(&mut self, word: usize) -> Word {
            // SAFETY: the contract of `RawStorage`: the mask is live and unchanged, and `word` is within the capacity.
            unsafe { self.present.word(word) }
        }

        #[inline(always)]
        unsafe fn summary(&self, block: usize) -> Word {
            // SAFETY: the contract of `RawStorage`: the mask is unchanged, and the block is one of its summary.
            unsafe { self.present.summary(block) }
        }

        #[inline(always)]
        unsafe fn half(&self, index: usize) -> u32 {
            // SAFETY: the contract of `RawStorage`: the mask is live and unchanged, and `index` is within the capacity.
            unsafe { self.present.half(index) }
        }

        #[inline(always)]
        unsafe fn holds(&mut self, index: usize) -> bool {
            // SAFETY: the contract of `RawStorage`: the mask is live and unchanged, and `index` is within the capacity.
            unsafe { self.present.contains(index) }
        }
    };
}

/// `RawStorage::swap_start`, for one whose array starts at this field.
macro_rules! starts_at {
    ($field:ident) => {
        #[inline(always)]
        unsafe fn swap_start(&mut self, starts: &mut core::slice::IterMut<'_, *mut u8>) {
            if let Some(start) = starts.next() {
                (self.$field, *start) = (start.cast(), self.$field.cast());
            }
        }
    };
}

pub mod address;
mod dense;
mod empty;
mod held;
mod packed;
pub mod pieces;
mod rows;
mod sparse;
mod split;
mod strategy;
pub mod tracking;
#[cfg(feature = "alloc")]
mod unordered;

pub use dense::Dense;
pub use empty::Empty;
pub use held::Held;
pub use packed::Packed;
use pieces::copy_pieces;
pub use sparse::Sparse;
pub use split::Split;
pub use strategy::{Strategy, Tracked};
#[cfg(feature = "alloc")]
pub use unordered::Unordered;

use core::mem::{ManuallyDrop, MaybeUninit};

use crate::base::mask::{Spot, Word, ones};
use crate::base::memory::Blank;

/// [`Storage::LEAD`] of a storage that cannot list its indices in order.
pub const NO_LEAD: usize = usize::MAX;

/// One component's values, by entity index. `words` is always a number of mask words that covers every index held.
///
/// # Safety
///
/// It keeps the presence invariant, and `Raw` agrees with it.
pub unsafe trait Storage: Blank + 'static {
    /// The component.
    type Value: 'static;
    /// The form that views read.
    type Raw: RawStorage<Value = Self::Value>;

    /// The most indices that [`RawStorage::leader`] lists. A view follows the shortest list that it requires.
    const LEAD: usize = NO_LEAD;
    /// Whether a game can see its values in an order that depends on their history. A save then keeps that.
    const HAS_OWN_ORDER: bool = false;

    /// Pointers into the storage, taken without borrowing its values. They may write values if `this` may.
    ///
    /// # Safety
    ///
    /// `this` points at a live storage.
    unsafe fn raw(this: *const Self) -> Self::Raw;

    /// Whether one more value fits.
    #[inline(always)]
    fn has_room(&self) -> bool {
        true
    }

    /// The number of values.
    fn count(&self, words: usize) -> usize;

    /// The memory that it has reserved.
    fn bytes(&self) -> usize;

    /// Stores a value, and returns its address unless it is split.
    ///
    /// # Safety
    ///
    /// There is room, and `index` is below the capacity and not held.
    unsafe fn insert(&mut self, index: usize, value: Self::Value) -> *mut Self::Value;

    /// Like `insert`, but may leave the index unclaimed until `commit`, so that a batch writes each mask word once.
    ///
    /// # Safety
    ///
    /// As for `insert`.
    #[inline(always)]
    unsafe fn stage(&mut self, spot: Spot, value: Self::Value) {
        // SAFETY: the caller has room, and an index below the capacity that is not held.
        unsafe { self.insert(spot.index(), value) };
    }

    /// Claims the indices of one word.
    ///
    /// # Safety
    ///
    /// Each was staged, and not yet committed.
    #[inline(always)]
    unsafe fn commit(&mut self, _word: usize, _bits: Word) {}

    /// The index of each value, in the order stored, if it [has its own](Self::HAS_OWN_ORDER).
    fn order(&self) -> &[u32] {
        &[]
    }

    /// Swaps the value at `index`, which may be any number, into an earlier row of that order or leaves it in its own.
    /// Returns whether it is now there.
    fn move_to_row(&mut self, _index: usize, _row: usize) -> bool {
        false
    }

    /// Takes the value at `index`.
    fn remove(&mut self, index: usize) -> Option<Self::Value>;

    /// Drops the value at `index`, if there is one.
    #[inline(always)]
    fn discard(&mut self, index: usize) {
        drop(self.remove(index));
    }

    /// Gives up those of some indices of a word that it holds, for values that need no drop.
    #[inline(always)]
    fn forget_word(&mut self, word: usize, bits: Word) {
        ones(word, bits).for_each(|index| self.discard(index));
    }

    /// Takes the value of an entity that is being destroyed, but may go on saying that it holds one until `sweep`.
    ///
    /// # Safety
    ///
    /// Until then, nothing uses the value at `index`, and only `lift` changes the storage. `sweep` is then told that each
    /// index that was lifted is dead, but for the last.
    unsafe fn lift(&mut self, index: usize) -> Option<Self::Value> {
        self.remove(index)
    }

    /// Gives up the last index that was lifted, and the others, which must be those that are `dead`.
    fn sweep(&mut self, _dead: impl Fn(usize) -> bool) {}

    /// Takes the values that `pick` chooses, in ascending index and linear time. If `take` panics, the values not yet taken stay.
    ///
    /// # Safety
    ///
    /// `words` is at most `Layout::WORDS`.
    unsafe fn drain(
        &mut self,
        words: usize,
        mut pick: impl FnMut(usize) -> bool,
        mut take: impl FnMut(usize, Self::Value),
    ) {
        for word in 0..words {
            // SAFETY: the storage is borrowed, and the caller bounds `word`.
            for index in ones(word, unsafe { Self::raw(self).word(word) }) {
                if pick(index)
                    && let Some(value) = self.remove(index)
                {
                    take(index, value);
                }
            }
        }
    }

    /// Gives up every index, for values that need no drop.
    ///
    /// # Safety
    ///
    /// `words` covers every index held: a bit left set would name a value that is gone.
    unsafe fn reset(&mut self, words: usize);

    /// Clones every value of `source`. If a clone panics, it holds some of them.
    ///
    /// # Safety
    ///
    /// It is empty, and `words` covers every index that `source` holds.
    unsafe fn fill_from(&mut self, source: &Self, words: usize)
    where
        Self::Value: Clone;

    /// Like `fill_from`, but free to copy bytes.
    ///
    /// # Safety
    ///
    /// As for `fill_from`, and the values are `Copy`.
    #[inline]
    unsafe fn fill_bitwise(&mut self, source: &Self, words: usize)
    where
        Self::Value: Clone,
    {
        // SAFETY: the caller gives an empty storage, and `words` that cover every index of `source`.
        unsafe { self.fill_from(source, words) }
    }
}

/// A [`Storage`] as a view reads it. Views that the access rules keep apart each have their own, so it never borrows
/// a value.
///
/// Every method requires that the storage is live, has gained and lost no index since `Storage::raw`, and that indices
/// and words are within the capacity. Calls to `word`, and calls that take an index, must each come in ascending order;
/// start from a fresh copy to go back.
pub trait RawStorage: Copy {
    /// The component.
    type Value;
    /// Whether its values have addresses, for `cargo check`.
    type Address: address::Address;
    /// Room for a lent copy of a value, if `SPLIT` or `SMALL`.
    type Room;

    /// Whether its values are in pieces. They then have no address, and `value` and `find` panic.
    const SPLIT: bool = false;
    /// Whether every index has a slot. It has if `SPLIT` or `SMALL`.
    const BY_INDEX: bool = false;
    /// Whether it is an array of small values, which a loop does well to copy.
    const SMALL: bool = false;

    /// Which indices of a word it holds.
    unsafe fn word(&mut self, word: usize) -> Word;

    /// Which words of a block it may hold an index in. The block is below `Layout::SUMMARY`, and they come in any order.
    #[inline(always)]
    unsafe fn summary(&self, _block: usize) -> Word {
        Word::MAX
    }

    /// `RawMask::half`, if `BY_INDEX`.
    unsafe fn half(&self, _index: usize) -> u32 {
        unreachable!()
    }

    /// Whether it holds `index`.
    unsafe fn holds(&mut self, index: usize) -> bool;

    /// The value at `index`, which it must hold.
    unsafe fn value(&mut self, index: usize) -> *mut Self::Value;

    /// `value`, for a loop.
    #[inline(always)]
    unsafe fn value_at(&mut self, spot: Spot) -> *mut Self::Value {
        // SAFETY: the caller gives a spot that is held, in ascending order.
        unsafe { self.value(spot.index()) }
    }

    /// The value at `index`, if it holds one.
    #[inline(always)]
    unsafe fn find(&mut self, index: usize) -> Option<*mut Self::Value> {
        // SAFETY: the caller keeps `index` within the capacity, and `value` is asked only if it is held.
        unsafe { if self.holds(index) { Some(self.value(index)) } else { None } }
    }

    /// Copies the bytes of a value, or of an index's empty slot, to `to`.
    #[inline(always)]
    unsafe fn load(&mut self, spot: Spot, to: *mut Self::Value) {
        // SAFETY: the caller gives a spot that has a slot, and room of its own.
        unsafe { copy_pieces::<Self::Value, 1, 1>(self.value_at(spot).cast(), to.cast()) }
    }

    /// Copies bytes the other way. It drops nothing.
    #[inline(always)]
    unsafe fn store(&mut self, spot: Spot, from: *const Self::Value) {
        // SAFETY: as in `load`, and the caller has the slot to itself.
        unsafe { copy_pieces::<Self::Value, 1, 1>(from.cast(), self.value_at(spot).cast()) }
    }

    /// The bytes of a value that it holds, and still owns.
    #[inline(always)]
    unsafe fn copy(&mut self, spot: Spot) -> ManuallyDrop<Self::Value> {
        let mut copy = MaybeUninit::uninit();
        // SAFETY: the presence invariant: the spot is held, so its bytes are a value.
        unsafe {
            self.load(spot, copy.as_mut_ptr());
            ManuallyDrop::new(copy.assume_init())
        }
    }

    /// Shows `look` a value that it holds, and that nothing writes meanwhile: in place, or else a copy.
    #[inline(always)]
    unsafe fn lend<U>(&mut self, spot: Spot, look: impl FnOnce(&Self::Value) -> U) -> U {
        // SAFETY: the spot is held. A split value is `Copy`, so nothing can change it through a shared borrow.
        unsafe { if const { Self::SPLIT } { look(&self.copy(spot)) } else { look(&*self.value_at(spot)) } }
    }

    /// If its values are an array by index, swaps the array's start with the next of `starts`. It must be given a pointer
    /// to the same array before it is used again.
    #[inline(always)]
    unsafe fn swap_start(&mut self, _starts: &mut core::slice::IterMut<'_, *mut u8>) {}

    /// How many of the `len` indices from `index` on, which it must hold, have their values side by side: at least 1.
    #[inline(always)]
    unsafe fn adjacent(&self, _index: usize, len: usize) -> usize {
        len
    }

    /// Every index that it holds, ascending, unless its `LEAD` is [`NO_LEAD`].
    #[inline(always)]
    fn leader(&self) -> *const [u32] {
        &[]
    }

    /// Moves to a row of `leader`, which must exist, so that finding its index takes no search.
    #[inline(always)]
    unsafe fn follow(&mut self, _row: usize) {}
}

/// A storage whose values are one slice.
#[diagnostic::on_unimplemented(
    message = "the values of `{T}` are not one slice",
    label = "declare `{T}` as `Packed` or `Sparse<N>`, or use `chunks()` on a view"
)]
pub trait Contiguous<T>: Storage<Value = T> {
    /// The entity index of each value, and the values.
    fn rows(&self) -> (&[u32], &[Self::Value]);

    /// The values.
    fn values_mut(&mut self) -> &mut [Self::Value];
}
