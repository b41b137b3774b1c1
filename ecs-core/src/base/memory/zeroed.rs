use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};
use core::sync::atomic::AtomicUsize;

use super::{Blank, Buffer};

/// An integer type, or a struct of them.
///
/// # Safety
///
/// All-zero bytes are a valid value.
pub unsafe trait Integer: 'static {}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        // SAFETY: zero is an integer.
        unsafe impl Integer for $integer {}
    )*};
}
integers!(u8, i32, u32, u64, usize, AtomicUsize);

// SAFETY: each element is valid as zeros.
unsafe impl<T: Integer, const N: usize> Integer for [T; N] {}

/// An array of integers that start as zero, and cost no memory on the heap until they are written.
pub struct Zeroed<T, B>(B, PhantomData<T>);

impl<T: Integer, B: Buffer<T>> Zeroed<T, B> {
    pub const BYTES: usize = B::LEN * size_of::<T>();

    /// The first integer, found without borrowing the others.
    ///
    /// # Safety
    ///
    /// `this` points at a live array.
    #[inline(always)]
    pub unsafe fn start(this: *const Self) -> *mut T {
        // SAFETY: the caller's.
        unsafe { B::start(&raw const (*this).0) }
    }
}

// SAFETY: a zeroed buffer holds zeros.
unsafe impl<T: Integer, B: Buffer<T>> Blank for Zeroed<T, B> {
    const ZEROABLE: bool = B::ZEROABLE;

    fn blank() -> Self {
        Self(B::filled_with_zeros(), PhantomData)
    }
}

impl<T: Integer, B: Buffer<T>> Deref for Zeroed<T, B> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: every slot started as a valid zero.
        unsafe { self.0.slots().assume_init_ref() }
    }
}

impl<T: Integer, B: Buffer<T>> DerefMut for Zeroed<T, B> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: every slot started as a valid zero.
        unsafe { self.0.slots_mut().assume_init_mut() }
    }
}
