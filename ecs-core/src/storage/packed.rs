use super::address::Whole;
use super::rows::Rows;
use super::tracking::Untracked;
use super::{Contiguous, RawStorage, Storage, Strategy};
use crate::base::mask::{BITS, Mask, RawMask, Word};
use crate::base::memory::{Layout, Zeroed, blank_struct};
use crate::base::strategy::{StrategyName, Variety};

/// A sparse set: up to `N` values side by side, and an array from entity to position. For scattered subsets, and for
/// values wanted as one slice.
///
/// It takes `N x (size + 4) + capacity x (4 + 1 bit)` bytes; with no `N`, every entity fits. Removing a value moves
/// the last one into its place, so the slice is in no fixed order. Views still run in ascending index.
#[derive(Clone, Copy, Debug)]
pub struct Packed<const N: usize = { usize::MAX }>;

// SAFETY: both are built for `L`.
unsafe impl<const N: usize> Strategy for Packed<N> {
    const NAME: StrategyName = StrategyName::new(Variety::Packed, if N == usize::MAX { None } else { Some(N) });
    type Storage<T: 'static, L: Layout, const SLOTS: usize> = PackedStorage<T, L, SLOTS>;
    type Tracker<L: Layout> = Untracked;
}

pub struct PackedStorage<T: 'static, L: Layout, const N: usize> {
    present: Mask<L>,
    /// The row of each index that is present.
    row_of: Zeroed<u32, L::PerEntity<u32>>,
    rows: Rows<T, L, N>,
}

blank_struct!([T, L: Layout, const N: usize] PackedStorage<T, L, N> { present, row_of, rows });

// SAFETY: the presence invariant: bit `i` is set exactly when a row names `i`, and `row_of[i]` is that row.
unsafe impl<T, L: Layout, const N: usize> Storage for PackedStorage<T, L, N> {
    type Value = T;
    type Raw = RawPacked<T>;

    const HAS_OWN_ORDER: bool = true;

    #[inline(always)]
    unsafe fn raw(this: *const Self) -> RawPacked<T> {
        // SAFETY: the caller passes a live storage.
        unsafe {
            RawPacked {
                present: Mask::raw(&raw const (*this).present),
                row_of: Zeroed::start(&raw const (*this).row_of),
                values: Rows::raw(&raw const (*this).rows).1,
            }
        }
    }

    #[inline(always)]
    fn has_room(&self) -> bool {
        self.rows.len() < N
    }

    fn count(&self, _words: usize) -> usize {
        self.rows.len()
    }

    fn bytes(&self) -> usize {
        Mask::<L>::BYTES + L::CAPACITY * size_of::<u32>() + Rows::<T, L, N>::BYTES
    }

    #[inline(always)]
    unsafe fn insert(&mut self, index: usize, value: T) -> *mut T {
        let row = self.rows.len();
        let value = self.rows.insert(row, index, value);
        self.row_of[index] = row as u32;
        self.present.insert(index);
        value
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) -> Option<T> {
        if !self.present.take(index) {
            return None;
        }
        let row = self.row_of[index];
        let moved = *self.rows.indices().last()?;
        self.row_of[moved as usize] = row;
        Some(self.rows.swap_remove(row as usize))
    }

    fn order(&self) -> &[u32] {
        self.rows.indices()
    }

    fn move_to_row(&mut self, index: usize, row: usize) -> bool {
        let can_move = index < L::CAPACITY && self.present.contains(index) && row <= self.row_of[index] as usize;
        if can_move {
            let other = self.rows.indices()[row] as usize;
            self.rows.swap(row, self.row_of[index] as usize);
            self.row_of.swap(index, other);
        }
        can_move
    }

    unsafe fn reset(&mut self, words: usize) {
        self.present.clear(words);
        self.rows.reset();
    }

    unsafe fn fill_from(&mut self, source: &Self, words: usize)
    where
        T: Clone,
    {
        self.rows.fill_from(&source.rows);
        let indices = L::CAPACITY.min(words * BITS);
        // Copying a cache line of `row_of` takes about as long as writing one row of it.
        if self.rows.len() >= indices / 16 {
            self.row_of[..indices].copy_from_slice(&source.row_of[..indices]);
        } else {
            for (row, &index) in self.rows.indices().iter().enumerate() {
                self.row_of[index as usize] = row as u32;
            }
        }
        self.present.copy_from(&source.present, words);
    }
}

impl<T, L: Layout, const N: usize> Contiguous<T> for PackedStorage<T, L, N> {
    fn rows(&self) -> (&[u32], &[T]) {
        (self.rows.indices(), self.rows.values())
    }

    fn values_mut(&mut self) -> &mut [T] {
        self.rows.values_mut()
    }
}

pub struct RawPacked<T> {
    present: RawMask,
    row_of: *const u32,
    values: *mut T,
}

copy_for_any!(RawPacked<T>);

impl<T> RawStorage for RawPacked<T> {
    type Value = T;
    type Address = Whole;
    type Room = ();

    presence_by_mask!();

    #[inline(always)]
    unsafe fn value(&mut self, index: usize) -> *mut T {
        // SAFETY: the presence invariant: `index` is held, so `row_of` names its row.
        unsafe { self.values.add(*self.row_of.add(index) as usize) }
    }

    #[inline]
    unsafe fn adjacent(&self, index: usize, len: usize) -> usize {
        // SAFETY: the contract of `RawStorage`: all `len` indices are held, so they are below the capacity.
        let rows = unsafe { core::slice::from_raw_parts(self.row_of.add(index), len) };
        1 + rows.windows(2).take_while(|pair| pair[0] + 1 == pair[1]).count()
    }
}
