use core::iter::{Chain, FusedIterator};
use core::slice;

/// Some of a queue's events or removals, oldest first.
#[derive(Debug)]
#[must_use = "iterators do nothing until they are consumed"]
pub struct Items<'a, T>(Chain<slice::Iter<'a, T>, slice::Iter<'a, T>>);

impl<'a, T> Items<'a, T> {
    #[inline]
    pub(crate) fn new(older: &'a [T], newer: &'a [T]) -> Self {
        Self(older.iter().chain(newer))
    }
}

impl<T> Clone for Items<'_, T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<'a, T> Iterator for Items<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn fold<A, F: FnMut(A, &'a T) -> A>(self, init: A, step: F) -> A {
        self.0.fold(init, step)
    }
}

impl<T> DoubleEndedIterator for Items<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_back()
    }
}

impl<T> ExactSizeIterator for Items<'_, T> {}
impl<T> FusedIterator for Items<'_, T> {}
