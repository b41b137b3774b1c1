use core::iter::FusedIterator;
use core::ops::Range;
use core::{fmt, slice};

use super::{Position, Positions};

/// Some of a queue's events or removals, oldest first.
#[must_use = "iterators do nothing until they are consumed"]
pub struct Items<'a, T> {
    front: slice::Iter<'a, T>,
    /// Which of the items in the ranges come after `front`, counted from the first.
    rest: Range<usize>,
    halves: [&'a [T]; 2],
    positions: &'a Positions,
    ranges: (&'a [Range<Position>], Range<Position>),
}

impl<'a, T> Items<'a, T> {
    /// The items of `front`, then those that a queue holds in some ranges and in a last one.
    #[inline]
    pub(crate) fn new(
        front: &'a [T],
        halves: [&'a [T]; 2],
        positions: &'a Positions,
        ranges: &'a [Range<Position>],
        last: Range<Position>,
    ) -> Self {
        let count = ranges.iter().chain([&last]).map(|range| positions.offsets(range).len()).sum();
        Self { front: front.iter(), rest: 0..count, halves, positions, ranges: (ranges, last) }
    }

    /// The items from the `nth` on, as far as they lie side by side.
    fn piece(&self, mut nth: usize) -> &'a [T] {
        let [older, newer] = self.halves;
        for offsets in self.ranges.0.iter().chain([&self.ranges.1]).map(|range| self.positions.offsets(range)) {
            let start = offsets.start + nth;
            match nth.checked_sub(offsets.len()) {
                Some(left) => nth = left,
                None if start < older.len() => return &older[start..offsets.end.min(older.len())],
                None => return &newer[start - older.len()..offsets.end - older.len()],
            }
        }
        &[]
    }

    fn refill(&mut self) {
        let piece = self.piece(self.rest.start);
        self.front = piece[..piece.len().min(self.rest.len())].iter();
        self.rest.start += self.front.len();
    }
}

impl<T> Clone for Items<'_, T> {
    #[inline]
    fn clone(&self) -> Self {
        Self { front: self.front.clone(), rest: self.rest.clone(), ranges: self.ranges.clone(), ..*self }
    }
}

impl<T: fmt::Debug> fmt::Debug for Items<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'a, T> Iterator for Items<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        if self.front.len() == 0 && !self.rest.is_empty() {
            self.refill();
        }
        self.front.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.front.len() + self.rest.len();
        (len, Some(len))
    }

    #[inline]
    fn fold<A, F: FnMut(A, &'a T) -> A>(mut self, mut folded: A, mut step: F) -> A {
        loop {
            folded = self.front.clone().fold(folded, &mut step);
            if self.rest.is_empty() {
                return folded;
            }
            self.refill();
        }
    }
}

impl<T> DoubleEndedIterator for Items<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        match self.rest.next_back() {
            Some(nth) => self.piece(nth).first(),
            None => self.front.next_back(),
        }
    }
}

impl<T> ExactSizeIterator for Items<'_, T> {}
impl<T> FusedIterator for Items<'_, T> {}
