use core::cell::UnsafeCell;
use core::panic::RefUnwindSafe;

use hashbrown::HashTable;

use super::address::Whole;
use super::tracking::Untracked;
use super::{RawStorage, Storage, Strategy};
use crate::base::mask::{Mask, RawMask, Word, ones};
use crate::base::memory::{Blank, Layout, Owner};
use crate::base::strategy::{StrategyName, Variety};

/// A hash map from entity to value, with presence bits: for large values, or counts that cannot be predicted.
///
/// It grows with use, on top of `capacity` bits, so it needs `memory: Heap`. Views still run in ascending index.
#[derive(Clone, Copy, Debug)]
pub struct Unordered;

// SAFETY: both are built for `L`.
unsafe impl Strategy for Unordered {
    const NAME: StrategyName = StrategyName::new(Variety::Unordered, None);
    type Storage<T: 'static, L: Layout, const SLOTS: usize> = UnorderedStorage<T, L>;
    type Tracker<L: Layout> = Untracked;
}

struct Entry<T> {
    index: u32,
    /// In a cell, because views write values while they share the table.
    value: UnsafeCell<T>,
}

// SAFETY: a value is written only through a view or reference that borrows it exclusively, as in a `Vec<T>`.
unsafe impl<T: Sync> Sync for Entry<T> {}
impl<T: RefUnwindSafe> RefUnwindSafe for Entry<T> {}

impl<T: Clone> Clone for Entry<T> {
    fn clone(&self) -> Self {
        // SAFETY: only `fill_bitwise` clones an entry, and it borrows the storage, so no view is writing the value.
        Self { index: self.index, value: UnsafeCell::new(unsafe { &*self.value.get() }.clone()) }
    }
}

/// Fibonacci hashing, with the high half folded down, since the table uses both ends of the hash.
#[inline(always)]
fn hash(index: usize) -> u64 {
    let product = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 32)
}

pub struct UnorderedStorage<T, L: Layout> {
    present: Mask<L>,
    table: HashTable<Entry<T>>,
}

// SAFETY: it does not claim to be zeroable.
unsafe impl<T, L: Layout> Blank for UnorderedStorage<T, L> {
    const ZEROABLE: bool = false;

    fn blank_for(owner: &Owner) -> Self {
        Self { present: Blank::blank_for(owner), table: HashTable::new() }
    }
}

// SAFETY: the presence invariant: bit `i` is set exactly when the table has an entry for `i`.
unsafe impl<T: 'static, L: Layout> Storage for UnorderedStorage<T, L> {
    type Value = T;
    type Raw = RawUnordered<T>;

    #[inline(always)]
    unsafe fn raw(this: *const Self) -> RawUnordered<T> {
        // SAFETY: the caller passes a live storage.
        unsafe { RawUnordered { present: Mask::raw(&raw const (*this).present), table: &raw const (*this).table } }
    }

    fn count(&self, _words: usize) -> usize {
        self.table.len()
    }

    fn bytes(&self) -> usize {
        Mask::<L>::BYTES + self.table.allocation_size()
    }

    #[inline]
    unsafe fn insert(&mut self, index: usize, value: T) -> *mut T {
        let entry = Entry { index: index as u32, value: UnsafeCell::new(value) };
        let entry = self.table.insert_unique(hash(index), entry, |entry| hash(entry.index as usize));
        self.present.insert(index);
        entry.into_mut().value.get_mut()
    }

    #[inline]
    fn remove(&mut self, index: usize) -> Option<T> {
        if !self.present.take(index) {
            return None;
        }
        let entry = self.table.find_entry(hash(index), |entry| entry.index as usize == index).ok()?;
        Some(entry.remove().0.value.into_inner())
    }

    unsafe fn reset(&mut self, words: usize) {
        self.present.clear(words);
        self.table.clear();
    }

    unsafe fn fill_from(&mut self, source: &Self, words: usize)
    where
        T: Clone,
    {
        self.table.clear();
        self.table.reserve(source.table.len(), |entry| hash(entry.index as usize));
        // In index order, because the order of clones is one that user code can see.
        for (word, &bits) in source.present.words()[..words].iter().enumerate() {
            for index in ones(word, bits) {
                // SAFETY: `source` is borrowed and holds `index`; this storage began empty, so it does not.
                unsafe { self.insert(index, (*Self::raw(source).value(index)).clone()) };
            }
        }
    }

    unsafe fn fill_bitwise(&mut self, source: &Self, words: usize)
    where
        T: Clone,
    {
        // Bucket by bucket, with no hashing, unless that would shrink a table that may grow again.
        if self.table.num_buckets() > source.table.num_buckets() {
            // SAFETY: the caller gives an empty storage, and `words` that cover every index of `source`.
            return unsafe { self.fill_from(source, words) };
        }
        self.table.clone_from(&source.table);
        self.present.copy_from(&source.present, words);
    }
}

pub struct RawUnordered<T> {
    present: RawMask,
    table: *const HashTable<Entry<T>>,
}

copy_for_any!(RawUnordered<T>);

impl<T> RawStorage for RawUnordered<T> {
    type Value = T;
    type Address = Whole;
    type Room = ();

    presence_by_mask!();

    #[inline]
    unsafe fn value(&mut self, index: usize) -> *mut T {
        // SAFETY: the table is live and unchanged, and by the presence invariant has an entry for a held index.
        unsafe { (*self.table).find(hash(index), |entry| entry.index as usize == index).unwrap_unchecked().value.get() }
    }

    #[inline(always)]
    unsafe fn adjacent(&self, _index: usize, _len: usize) -> usize {
        1
    }
}
