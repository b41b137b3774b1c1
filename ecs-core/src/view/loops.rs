//! Calling a closure for a view's matches, and counting them.

use super::iter::Matches;
use super::lend::Exclusive;
use super::{Scope, View};
use crate::query::{Filter, Query};
use crate::registry::Declared;

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    /// Calls `visit` with each item. This is the fastest loop: runs of neighbouring entities are vectorised.
    #[inline(always)]
    pub fn each<'a>(&'a mut self, mut visit: impl FnMut(Q::Item<'a>)) {
        // SAFETY: the view is borrowed exclusively for as long as the items live.
        unsafe {
            self.join().fold::<Exclusive<'a>, ()>(
                0,
                (),
                #[inline(always)]
                move |(), item| visit(item),
            );
        }
    }

    /// Calls `visit` once for every two matches, with the lower index first.
    #[inline]
    pub fn each_pair(&mut self, mut visit: impl for<'a> FnMut(Q::Item<'a>, Q::Item<'a>)) {
        // SAFETY: the view is borrowed exclusively. The two entities differ, and their items end with the call. The
        // inner pass moves up from a copy of a join that has only reached the first entity.
        unsafe {
            let (mut firsts, mut start) = (Matches::new(self.join(), 0), self.join());
            while let Some(first) = firsts.next() {
                let mut seconds = Matches::new(start, first + 1);
                while let Some(second) = seconds.next() {
                    visit(Q::item(start.query(), first), Q::item(seconds.join.query(), second));
                }
            }
        }
    }

    /// The number of matches. It reads only presence bits, and marks nothing as changed.
    #[inline]
    pub fn count(&self) -> usize {
        // SAFETY: the view is borrowed.
        unsafe { self.join().count(0, usize::MAX) }
    }

    /// Whether nothing matches.
    #[inline]
    pub fn is_empty(&self) -> bool {
        // SAFETY: the view is borrowed.
        unsafe { self.join().next_word(0) }.is_none()
    }
}
