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
    let mut again = finally((value, true), |(value, panicked)| {
        if *panicked {
            empty(value);
        }
    });
    empty(again.0);
    again.1 = false;
}
