use super::address::Whole;
use super::rows::Rows;
use super::tracking::Untracked;
use super::{Contiguous, RawStorage, Storage, Strategy};
use crate::base::mask::{BITS, Word, bit};
use crate::base::memory::{Layout, blank_struct};
use crate::base::strategy::{StrategyName, Variety};

/// Up to `N` values in a list sorted by entity: for a handful.
///
/// It takes `N x (size + 4)` bytes whatever the capacity, and a view that requires the component visits only the
/// list. A lookup is a binary search, and adding or removing moves the values after it.
#[derive(Clone, Copy, Debug)]
pub struct Sparse<const N: usize>;

// SAFETY: both are built for `L`.
unsafe impl<const N: usize> Strategy for Sparse<N> {
    const NAME: StrategyName = StrategyName::new(Variety::Sparse, Some(N));
    type Storage<T: 'static, L: Layout, const SLOTS: usize> = SparseStorage<T, L, SLOTS>;
    type Tracker<L: Layout> = Untracked;
}

/// Rows in strictly ascending index.
pub struct SparseStorage<T: 'static, L: Layout, const N: usize> {
    rows: Rows<T, L, N>,
    lifted: Lifted,
}

/// The rows among which values have been lifted, and the index of the last.
#[derive(Default)]
struct Lifted {
    start: u32,
    end: u32,
    last: u32,
}

blank_struct!([T, L: Layout, const N: usize] SparseStorage<T, L, N> { rows, lifted });
blank_struct!(Lifted { start, end, last });

// SAFETY: the presence invariant: an index is held exactly when a row names it, and only one does.
unsafe impl<T, L: Layout, const N: usize> Storage for SparseStorage<T, L, N> {
    type Value = T;
    type Raw = RawSparse<T>;

    const LEAD: usize = N;

    #[inline(always)]
    unsafe fn raw(this: *const Self) -> RawSparse<T> {
        // SAFETY: the caller passes a live storage.
        let (indices, values) = unsafe { Rows::raw(&raw const (*this).rows) };
        RawSparse { indices, values, word_row: 0, row: 0 }
    }

    #[inline(always)]
    fn has_room(&self) -> bool {
        self.rows.len() < N
    }

    fn count(&self, _words: usize) -> usize {
        self.rows.len()
    }

    fn bytes(&self) -> usize {
        Rows::<T, L, N>::BYTES
    }

    #[inline]
    unsafe fn insert(&mut self, index: usize, value: T) -> *mut T {
        let row = match self.rows.indices() {
            [.., last] if *last as usize > index => {
                self.rows.indices().partition_point(|&held| (held as usize) < index)
            }
            ascending => ascending.len(),
        };
        self.rows.insert(row, index, value)
    }

    #[inline]
    fn remove(&mut self, index: usize) -> Option<T> {
        let row = self.rows.indices().binary_search(&(index as u32)).ok()?;
        Some(self.rows.remove(row))
    }

    unsafe fn lift(&mut self, index: usize) -> Option<T> {
        let row = self.rows.indices().binary_search(&(index as u32)).ok()? as u32;
        let Lifted { start, end, .. } = self.lifted;
        let start = if end == 0 { row } else { start.min(row) };
        self.lifted = Lifted { start, end: end.max(row + 1), last: index as u32 };
        // SAFETY: the caller lifts an index once, and uses its value no more.
        Some(unsafe { self.rows.read(row as usize) })
    }

    fn sweep(&mut self, dead: impl Fn(usize) -> bool) {
        let Lifted { start, end, last } = core::mem::take(&mut self.lifted);
        self.rows.forget(start as usize..end as usize, |index| index == last as usize || dead(index));
    }

    unsafe fn drain(&mut self, _words: usize, pick: impl FnMut(usize) -> bool, take: impl FnMut(usize, T)) {
        self.rows.drain(pick, take);
    }

    unsafe fn reset(&mut self, _words: usize) {
        self.rows.reset();
    }

    unsafe fn fill_from(&mut self, source: &Self, _words: usize)
    where
        T: Clone,
    {
        self.rows.fill_from(&source.rows);
    }
}

impl<T, L: Layout, const N: usize> Contiguous<T> for SparseStorage<T, L, N> {
    fn rows(&self) -> (&[u32], &[T]) {
        (self.rows.indices(), self.rows.values())
    }

    fn values_mut(&mut self) -> &mut [T] {
        self.rows.values_mut()
    }
}

pub struct RawSparse<T> {
    indices: *const [u32],
    values: *mut T,
    /// Where the last search for a word ended. A view may read words ahead of the values, so each has its own.
    word_row: usize,
    /// Where the last search for an index ended.
    row: usize,
}

copy_for_any!(RawSparse<T>);

/// The first row from `row` on whose index is at least `index`. In a view that is nearly always this row or the next.
#[inline(always)]
fn seek(indices: &[u32], row: usize, index: usize) -> usize {
    let reached = |row: usize| indices.get(row).is_none_or(|&held| held as usize >= index);
    if reached(row) {
        row
    } else if reached(row + 1) {
        row + 1
    } else {
        row + 2 + indices[row + 2..].partition_point(|&held| (held as usize) < index)
    }
}

impl<T> RawStorage for RawSparse<T> {
    type Value = T;
    type Address = Whole;
    type Room = ();

    #[inline(always)]
    unsafe fn word(&mut self, word: usize) -> Word {
        // SAFETY: the contract of `RawStorage`: the indices are live and unchanged.
        let indices = unsafe { &*self.indices };
        self.word_row = seek(indices, self.word_row, word * BITS);
        let within = indices[self.word_row..].iter().map(|&held| held as usize).take_while(|held| held / BITS == word);
        within.fold(0, |bits, held| bits | bit(held))
    }

    #[inline(always)]
    unsafe fn holds(&mut self, index: usize) -> bool {
        // SAFETY: the contract of `RawStorage`: the indices are live and unchanged.
        let indices = unsafe { &*self.indices };
        self.row = seek(indices, self.row, index);
        indices.get(self.row).is_some_and(|&held| held as usize == index)
    }

    #[inline(always)]
    unsafe fn value(&mut self, index: usize) -> *mut T {
        // SAFETY: the contract of `RawStorage`: `index` is held and calls ascend, so the search ends on its row.
        unsafe {
            self.row = seek(&*self.indices, self.row, index);
            self.values.add(self.row)
        }
    }

    /// A lone lookup is seldom near the last one, so it goes straight to a binary search.
    #[inline(always)]
    unsafe fn find(&mut self, index: usize) -> Option<*mut T> {
        // SAFETY: the contract of `RawStorage`: the indices are live and unchanged, and each has a value.
        unsafe { Some(self.values.add((*self.indices).binary_search(&(index as u32)).ok()?)) }
    }

    #[inline(always)]
    fn leader(&self) -> *const [u32] {
        self.indices
    }

    #[inline(always)]
    unsafe fn follow(&mut self, row: usize) {
        self.row = row;
        // SAFETY: the row exists. Knowing so lets the compiler drop the search from a loop that this storage leads.
        unsafe { core::hint::assert_unchecked(row < self.indices.len()) };
    }
}
