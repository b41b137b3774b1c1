//! The two parallel arrays behind `Sparse` and `Packed`.

use core::ops::Range;
use core::ptr;

use crate::base::memory::{Buffer, Layout, Memory, Store, blank_struct};
use crate::base::unwind::finally;

type Array<T, L, const N: usize> = <<L as Layout>::Memory as Memory>::Buffer<T, N>;

/// Up to `N` values side by side, each with its entity's index. The first `len` slots of both arrays are initialised.
pub struct Rows<T: 'static, L: Layout, const N: usize> {
    len: usize,
    indices: Array<u32, L, N>,
    values: Array<T, L, N>,
}

blank_struct!([T, L: Layout, const N: usize] Rows<T, L, N> { len, indices, values });

impl<T, L: Layout, const N: usize> Rows<T, L, N> {
    pub const BYTES: usize = N * (size_of::<T>() + size_of::<u32>());

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn indices(&self) -> &[u32] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { self.indices.slots()[..self.len].assume_init_ref() }
    }

    #[inline(always)]
    pub fn values(&self) -> &[T] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { self.values.slots()[..self.len].assume_init_ref() }
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [T] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { self.values.slots_mut()[..self.len].assume_init_mut() }
    }

    /// The indices and the first value, found without borrowing the values.
    ///
    /// # Safety
    ///
    /// `this` points at live rows.
    #[inline(always)]
    pub unsafe fn raw(this: *const Self) -> (*const [u32], *mut T) {
        // SAFETY: the caller passes live rows, so both of their buffers are live.
        unsafe {
            let indices = ptr::slice_from_raw_parts(Buffer::start(&raw const (*this).indices), (*this).len);
            (indices, Buffer::start(&raw const (*this).values))
        }
    }

    /// Moves `count` rows, leaving the slots that they came from as they were.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shift(&mut self, from: usize, to: usize, count: usize) {
        if count == 0 {
            return;
        }
        assert!(from.max(to) + count <= N);
        let (indices, values) = (self.indices.slots_mut().as_mut_ptr(), self.values.slots_mut().as_mut_ptr());
        // SAFETY: both ranges were just checked, and the slots are `MaybeUninit`.
        unsafe {
            ptr::copy(indices.add(from), indices.add(to), count);
            ptr::copy(values.add(from), values.add(to), count);
        }
    }

    /// Puts a row at `row`, after moving up those from there on.
    #[inline(always)]
    pub fn insert(&mut self, row: usize, index: usize, value: T) -> &mut T {
        assert!(row <= self.len && self.len < N);
        self.shift(row, row + 1, self.len - row);
        self.len += 1;
        self.indices.slots_mut()[row].write(index as u32);
        self.values.slots_mut()[row].write(value)
    }

    /// Takes a row, and moves down those after it.
    #[inline(always)]
    pub fn remove(&mut self, row: usize) -> T {
        // SAFETY: the slot is overwritten or left past the end.
        let value = unsafe { self.read(row) };
        self.len -= 1;
        self.shift(row + 1, row, self.len - row);
        value
    }

    /// Takes a row, and moves the last into its place.
    #[inline(always)]
    pub fn swap_remove(&mut self, row: usize) -> T {
        // SAFETY: the slot is overwritten or left past the end.
        let value = unsafe { self.read(row) };
        self.len -= 1;
        self.shift(self.len, row, 1);
        value
    }

    /// Moves a value out, and leaves its row as it was.
    ///
    /// # Safety
    ///
    /// The row has a value, which nothing uses until the row is overwritten or past the end.
    #[inline(always)]
    pub unsafe fn read(&self, row: usize) -> T {
        // SAFETY: the slot is initialised, and gives its value once. `values()` would borrow the other rows too.
        unsafe { self.values.slots()[..self.len][row].assume_init_read() }
    }

    /// Forgets those of some neighbouring rows that `pick` chooses, and moves the later rows down once.
    pub fn forget(&mut self, rows: Range<usize>, pick: impl Fn(usize) -> bool) {
        let mut kept = rows.start;
        for row in rows.clone() {
            if !pick(self.indices()[row] as usize) {
                self.shift(row, kept, 1);
                kept += 1;
            }
        }
        if kept < rows.end {
            self.shift(rows.end, kept, self.len - rows.end);
            self.len -= rows.end - kept;
        }
    }

    /// Takes the rows that `pick` chooses, in order. If either function panics, the rows not yet taken stay.
    pub fn drain(&mut self, mut pick: impl FnMut(usize) -> bool, mut take: impl FnMut(usize, T)) {
        let mut state = finally((self, 0, 0), |(rows, seen, kept)| {
            rows.shift(*seen, *kept, rows.len - *seen);
            rows.len -= *seen - *kept;
        });
        let (rows, seen, kept) = &mut *state;
        while let Some(&index) = rows.indices().get(*seen) {
            let (row, is_picked) = (*seen, pick(index as usize));
            *seen += 1;
            if is_picked {
                // SAFETY: the row is initialised. It now lies between `kept` and `seen`, and those rows are overwritten
                // or left past the end.
                take(index as usize, unsafe { rows.read(row) });
            } else {
                rows.shift(row, *kept, 1);
                *kept += 1;
            }
        }
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        self.values_mut().swap(a, b);
        self.indices.slots_mut().swap(a, b);
    }

    /// Forgets every row.
    pub fn reset(&mut self) {
        self.len = 0;
    }

    /// Forgets every row, and clones those of `source`. If a clone panics, it is left empty.
    pub fn fill_from(&mut self, source: &Self)
    where
        T: Clone,
    {
        self.len = 0;
        self.values.slots_mut()[..source.len].write_clone_of_slice(source.values());
        self.indices.slots_mut()[..source.len].write_copy_of_slice(source.indices());
        self.len = source.len;
    }
}
