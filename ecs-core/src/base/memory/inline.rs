use core::mem::MaybeUninit;

use super::{Blank, Buffer, Memory, Store};

/// `memory: Inline`: everything lives in the registry's struct, so it needs no allocator and `new` is a `const fn`.
#[derive(Clone, Copy, Debug)]
pub struct Inline;

impl Memory for Inline {
    const ALLOCATES: bool = false;
    type Buffer<T: 'static, const N: usize> = Array<T, N>;
    type Open<T: 'static, const N: usize> = Array<T, N>;
}

/// `N` slots in place.
#[repr(transparent)]
pub struct Array<T, const N: usize>([MaybeUninit<T>; N]);

// SAFETY: any bytes are valid for `MaybeUninit`.
unsafe impl<T, const N: usize> Blank for Array<T, N> {
    const ZEROABLE: bool = true;

    fn blank() -> Self {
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

    fn filled_with_zeros() -> Self {
        super::zeroed()
    }

    #[inline(always)]
    unsafe fn start(this: *const Self) -> *mut T {
        this as *mut T
    }
}
