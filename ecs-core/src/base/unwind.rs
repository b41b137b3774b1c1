//! Cleaning up when user code panics.

use core::ops::{Deref, DerefMut};

/// Runs `finish` on a value at the end of the scope, whether by return or by unwinding.
pub struct Finally<T, F: FnMut(&mut T)> {
    value: T,
    finish: F,
}

#[inline(always)]
pub fn finally<T, F: FnMut(&mut T)>(value: T, finish: F) -> Finally<T, F> {
    Finally { value, finish }
}

impl<T, F: FnMut(&mut T)> Deref for Finally<T, F> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T, F: FnMut(&mut T)> DerefMut for Finally<T, F> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T, F: FnMut(&mut T)> Drop for Finally<T, F> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.finish)(&mut self.value);
    }
}

/// Runs `empty`, and once more if it panics, so that one bad destructor does not leak the values after it.
pub fn empty_despite_panic<T>(value: &mut T, empty: fn(&mut T)) {
    struct Again<'a, T>(&'a mut T, fn(&mut T));

    impl<T> Drop for Again<'_, T> {
        fn drop(&mut self) {
            self.1(self.0);
        }
    }

    let again = Again(value, empty);
    empty(again.0);
    core::mem::forget(again);
}

/// The first of the panics that were held back so that a change could be finished. Without `std` none can be.
#[cfg(feature = "alloc")]
#[derive(Default)]
#[must_use]
pub struct HeldPanic(#[cfg(feature = "std")] Option<alloc::boxed::Box<dyn core::any::Any + Send>>);

#[cfg(feature = "alloc")]
impl HeldPanic {
    /// Runs `work` until it returns. Each run that panics must leave less to do.
    #[inline]
    pub fn finish<T>(&mut self, mut work: impl FnMut() -> T) -> T {
        #[cfg(not(feature = "std"))]
        return work();
        #[cfg(feature = "std")]
        loop {
            match std::panic::catch_unwind(core::panic::AssertUnwindSafe(&mut work)) {
                Ok(value) => return value,
                Err(panic) => _ = self.0.get_or_insert(panic),
            }
        }
    }

    /// Goes on with the panic, if there was one.
    #[inline]
    pub fn resume(self) {
        #[cfg(feature = "std")]
        if let Some(panic) = self.0 {
            std::panic::resume_unwind(panic);
        }
    }
}
