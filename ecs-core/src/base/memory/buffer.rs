//! Uninitialised room for values: in place, on the heap, or on the heap and growing.

use core::mem::MaybeUninit;

use super::{Blank, Owner};

/// Uninitialised room for values. It never drops them.
///
/// # Safety
///
/// `slots` and `slots_mut` give the same slots, which keep their contents, and change in number only through `grow`.
pub unsafe trait Store<T>: Blank + 'static {
    /// The number of slots, unless it grows.
    const LIMIT: Option<usize>;

    /// Every slot.
    fn slots(&self) -> &[MaybeUninit<T>];

    /// Every slot.
    fn slots_mut(&mut self) -> &mut [MaybeUninit<T>];

    /// Grows to at least `needed` slots and at least twice its size, or returns false if it cannot grow.
    fn grow(&mut self, _needed: usize) -> bool {
        false
    }
}

/// A [`Store`] of a fixed size.
///
/// # Safety
///
/// `start` points at the `LEN` slots of the store, and `filled_with_zeros` is what it says.
pub unsafe trait Buffer<T>: Store<T> {
    /// The number of slots.
    const LEN: usize;

    /// A buffer whose bytes are all zero.
    fn filled_with_zeros(owner: &Owner) -> Self;

    /// The first slot, found without borrowing the others. It may be written if `this` may.
    ///
    /// # Safety
    ///
    /// `this` points at a live buffer.
    unsafe fn start(this: *const Self) -> *mut T;
}

/// `N` slots in place.
#[repr(transparent)]
pub struct Array<T, const N: usize>([MaybeUninit<T>; N]);

// SAFETY: any bytes are valid for `MaybeUninit`.
unsafe impl<T, const N: usize> Blank for Array<T, N> {
    const ZEROABLE: bool = true;

    fn blank_for(_: &Owner) -> Self {
        Self([const { MaybeUninit::uninit() }; N])
    }
}

// SAFETY: both slices are the one array.
unsafe impl<T: 'static, const N: usize> Store<T> for Array<T, N> {
    const LIMIT: Option<usize> = Some(N);

    #[inline(always)]
    fn slots(&self) -> &[MaybeUninit<T>] {
        &self.0
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut [MaybeUninit<T>] {
        &mut self.0
    }
}

// SAFETY: the struct is transparent over its `N` slots.
unsafe impl<T: 'static, const N: usize> Buffer<T> for Array<T, N> {
    const LEN: usize = N;

    fn filled_with_zeros(_: &Owner) -> Self {
        super::zeroed()
    }

    #[inline(always)]
    unsafe fn start(this: *const Self) -> *mut T {
        this as *mut T
    }
}

#[cfg(feature = "alloc")]
pub mod heap {
    use alloc::alloc::{Layout, alloc, alloc_zeroed, dealloc};
    use alloc::vec::Vec;
    use core::marker::PhantomData;
    use core::mem::MaybeUninit;
    use core::ptr::NonNull;
    use core::slice;

    use super::{Blank, Buffer, Owner, Store};

    /// Columns start on a cache line, so that vector loads do not straddle two.
    const CACHE_LINE: usize = 64;

    /// Allocators start large blocks on a page, so the same word of every mask would compete for one set of the cache.
    /// From this size on, a block's slots start at one of `STAGGER` lines, which its address picks.
    const LARGE: usize = 64 << 10;
    const STAGGER: usize = 16;

    /// `N` slots on the heap.
    pub struct Allocation<T, const N: usize> {
        start: NonNull<T>,
        /// What the allocator returned. The slots are aligned by hand, because the system allocator writes every page of
        /// a zeroed block whose alignment is large.
        block: *mut u8,
        values: PhantomData<T>,
    }

    // SAFETY: it owns its slots, as a `Box<[T]>` does.
    unsafe impl<T: Send, const N: usize> Send for Allocation<T, N> {}
    // SAFETY: it shares its slots only through `&self`, as a `Box<[T]>` does.
    unsafe impl<T: Sync, const N: usize> Sync for Allocation<T, N> {}

    impl<T, const N: usize> Allocation<T, N> {
        const IS_EMPTY: bool = size_of::<T>() == 0 || N == 0;
        const ALIGN: usize = if align_of::<T>() > CACHE_LINE { align_of::<T>() } else { CACHE_LINE };

        fn from(allocate: Allocate, owner: &Owner) -> Self {
            if Self::IS_EMPTY {
                return Self { start: NonNull::dangling(), block: core::ptr::null_mut(), values: PhantomData };
            }
            let (block, start) = allocate_aligned(size_of::<T>(), N, Self::ALIGN, allocate, owner);
            Self { start: start.cast(), block, values: PhantomData }
        }
    }

    type Allocate = unsafe fn(Layout) -> *mut u8;

    /// How many aligned places the slots may start at.
    fn starts(size: usize, count: usize, align: usize) -> usize {
        if size.saturating_mul(count) >= LARGE && align == CACHE_LINE { STAGGER } else { 1 }
    }

    fn padded_layout(size: usize, count: usize, align: usize) -> Option<Layout> {
        Layout::array::<u8>(size.checked_mul(count)?.checked_add(starts(size, count, align) * align)?).ok()
    }

    fn allocate_aligned(
        size: usize,
        count: usize,
        align: usize,
        allocate: Allocate,
        owner: &Owner,
    ) -> (*mut u8, NonNull<u8>) {
        // SAFETY: a padded layout is never empty.
        let block = padded_layout(size, count, align).and_then(|layout| NonNull::new(unsafe { allocate(layout) }));
        let Some(block) = block else { owner.refuse(size, count) };
        let address = block.addr().get();
        let skipped = ((address >> 12) as u32).wrapping_mul(0x9e37_79b9) as usize >> 24;
        let offset = address.wrapping_neg() % align + skipped % starts(size, count, align) * align;
        // SAFETY: the offset is below `starts` times `align`, which is the padding.
        (block.as_ptr(), unsafe { block.add(offset) })
    }

    impl<T, const N: usize> Drop for Allocation<T, N> {
        fn drop(&mut self) {
            if !Self::IS_EMPTY
                && let Some(layout) = padded_layout(size_of::<T>(), N, Self::ALIGN)
            {
                // SAFETY: `from` allocated the block with this layout.
                unsafe { dealloc(self.block, layout) }
            }
        }
    }

    // SAFETY: it does not claim to be zeroable.
    unsafe impl<T, const N: usize> Blank for Allocation<T, N> {
        const ZEROABLE: bool = false;

        fn blank_for(owner: &Owner) -> Self {
            Self::from(alloc, owner)
        }
    }

    // SAFETY: both slices are the one allocation.
    unsafe impl<T: 'static, const N: usize> Store<T> for Allocation<T, N> {
        const LIMIT: Option<usize> = Some(N);

        #[inline(always)]
        fn slots(&self) -> &[MaybeUninit<T>] {
            // SAFETY: `start` is aligned and owns `N` slots.
            unsafe { slice::from_raw_parts(self.start.as_ptr().cast(), N) }
        }

        #[inline(always)]
        fn slots_mut(&mut self) -> &mut [MaybeUninit<T>] {
            // SAFETY: `start` is aligned and owns `N` slots.
            unsafe { slice::from_raw_parts_mut(self.start.as_ptr().cast(), N) }
        }
    }

    // SAFETY: `start` owns `N` slots, and `alloc_zeroed` zeroes them.
    unsafe impl<T: 'static, const N: usize> Buffer<T> for Allocation<T, N> {
        const LEN: usize = N;

        fn filled_with_zeros(owner: &Owner) -> Self {
            Self::from(alloc_zeroed, owner)
        }

        #[inline(always)]
        unsafe fn start(this: *const Self) -> *mut T {
            // SAFETY: the caller passes a live buffer.
            unsafe { (*this).start.as_ptr() }
        }
    }

    /// The size to which an empty [`Growing`] grows.
    const FEWEST_SLOTS: usize = 16;

    /// Slots that double when they run out. The first `N` are allocated at once, but come into use only by doubling, so a
    /// queue that stays short touches few pages.
    pub struct Growing<T, const N: usize>(Vec<MaybeUninit<T>>);

    // SAFETY: it does not claim to be zeroable.
    unsafe impl<T, const N: usize> Blank for Growing<T, N> {
        const ZEROABLE: bool = false;

        fn blank_for(owner: &Owner) -> Self {
            let count = if N == 0 { 0 } else { N.next_power_of_two().max(FEWEST_SLOTS) };
            let mut slots = Vec::new();
            slots.try_reserve_exact(count).unwrap_or_else(|_| owner.refuse(size_of::<T>(), count));
            Self(slots)
        }
    }

    // SAFETY: both slices are the one vector, which keeps its contents as it grows.
    unsafe impl<T: 'static, const N: usize> Store<T> for Growing<T, N> {
        const LIMIT: Option<usize> = None;

        #[inline(always)]
        fn slots(&self) -> &[MaybeUninit<T>] {
            &self.0
        }

        #[inline(always)]
        fn slots_mut(&mut self) -> &mut [MaybeUninit<T>] {
            &mut self.0
        }

        #[cold]
        fn grow(&mut self, needed: usize) -> bool {
            self.0.resize_with(needed.max(self.0.len().saturating_mul(2)).max(FEWEST_SLOTS), MaybeUninit::uninit);
            true
        }
    }

    #[test]
    fn large_columns_are_aligned_and_within_their_blocks() {
        const N: usize = LARGE * 4;
        let owner = Owner { registry: "Test", item: None };
        let columns: [Allocation<u8, N>; 64] = core::array::from_fn(|_| Allocation::blank_for(&owner));
        let size = padded_layout(1, N, CACHE_LINE).unwrap().size();
        for Allocation { start, block, .. } in &columns {
            assert!(start.addr().get().is_multiple_of(CACHE_LINE) && start.addr().get() + N <= block.addr() + size);
        }
        assert!(columns.iter().any(|column| column.start.addr().get() - column.block.addr() >= CACHE_LINE));
    }
}
