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
    use core::num::NonZero;
    use core::ptr::{self, NonNull};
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
        /// It has no type, or a debug build would compile each call on it for each component.
        start: NonNull<u8>,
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
        const ARRAY: Array = Array { size: size_of::<T>(), count: N, align: align_of::<T>() };
    }

    type Allocate = unsafe fn(Layout) -> *mut u8;

    /// What is allocated: `count` values of one size and alignment.
    #[derive(Clone, Copy)]
    struct Array {
        size: usize,
        count: usize,
        align: usize,
    }

    impl Array {
        /// The alignment of the slots, and how many aligned places they may start at.
        fn starts(self) -> (usize, usize) {
            let is_staggered = self.size.saturating_mul(self.count) >= LARGE && self.align <= CACHE_LINE;
            (self.align.max(CACHE_LINE), if is_staggered { STAGGER } else { 1 })
        }

        fn padded_layout(self) -> Option<Layout> {
            let (align, starts) = self.starts();
            Layout::array::<u8>(self.size.checked_mul(self.count)?.checked_add(starts * align)?).ok()
        }

        /// The block, which is null if the slots take no room, and the first slot.
        fn allocate(self, allocate: Allocate, owner: &Owner) -> (*mut u8, NonNull<u8>) {
            let (align, starts) = self.starts();
            if self.size == 0 || self.count == 0 {
                return (
                    ptr::null_mut(),
                    NonNull::without_provenance(NonZero::new(align).expect("it is a power of two")),
                );
            }
            // SAFETY: a padded layout is never empty.
            let block = self.padded_layout().and_then(|layout| NonNull::new(unsafe { allocate(layout) }));
            let Some(block) = block else { owner.refuse(self.size, self.count) };
            let address = block.addr().get();
            let skipped = ((address >> 12) as u32).wrapping_mul(0x9e37_79b9) as usize >> 24;
            let offset = address.wrapping_neg() % align + skipped % starts * align;
            // SAFETY: the offset is below `starts` times `align`, which is the padding.
            (block.as_ptr(), unsafe { block.add(offset) })
        }

        /// # Safety
        ///
        /// The block is from `allocate` on this array, and is not used again.
        unsafe fn free(self, block: *mut u8) {
            if let Some(layout) = self.padded_layout().filter(|_| !block.is_null()) {
                // SAFETY: `allocate` allocated the block with this layout.
                unsafe { dealloc(block, layout) }
            }
        }
    }

    impl<T, const N: usize> Drop for Allocation<T, N> {
        fn drop(&mut self) {
            // SAFETY: it owns the block, which was allocated for this array.
            unsafe { Self::ARRAY.free(self.block) }
        }
    }

    // SAFETY: it does not claim to be zeroable.
    unsafe impl<T, const N: usize> Blank for Allocation<T, N> {
        const ZEROABLE: bool = false;

        fn blank_for(owner: &Owner) -> Self {
            let (block, start) = Self::ARRAY.allocate(alloc, owner);
            Self { start, block, values: PhantomData }
        }
    }

    // SAFETY: both slices are the one allocation.
    unsafe impl<T: 'static, const N: usize> Store<T> for Allocation<T, N> {
        const LIMIT: Option<usize> = Some(N);

        #[inline(always)]
        fn slots(&self) -> &[MaybeUninit<T>] {
            // SAFETY: `start` is aligned and owns `N` slots.
            unsafe { slice::from_raw_parts(self.start.as_ptr() as *const _, N) }
        }

        #[inline(always)]
        fn slots_mut(&mut self) -> &mut [MaybeUninit<T>] {
            // SAFETY: `start` is aligned and owns `N` slots.
            unsafe { slice::from_raw_parts_mut(self.start.as_ptr() as *mut _, N) }
        }
    }

    // SAFETY: `start` owns `N` slots, and `alloc_zeroed` zeroes them.
    unsafe impl<T: 'static, const N: usize> Buffer<T> for Allocation<T, N> {
        const LEN: usize = N;

        fn filled_with_zeros(owner: &Owner) -> Self {
            let (block, start) = Self::ARRAY.allocate(alloc_zeroed, owner);
            Self { start, block, values: PhantomData }
        }

        #[inline(always)]
        unsafe fn start(this: *const Self) -> *mut T {
            // SAFETY: the caller passes a live buffer.
            unsafe { (*this).start.as_ptr() as *mut T }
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
        let size = Allocation::<u8, N>::ARRAY.padded_layout().unwrap().size();
        for Allocation { start, block, .. } in &columns {
            assert!(start.addr().get().is_multiple_of(CACHE_LINE) && start.addr().get() + N <= block.addr() + size);
        }
        assert!(columns.iter().any(|column| column.start.addr().get() - column.block.addr() >= CACHE_LINE));
    }
}
