use core::marker::PhantomData;
use core::mem::needs_drop;
use core::ops::Range;

use super::{AnyQueue, Position, Positions, Queue};
use crate::base::memory::{Store, blank_struct};
use crate::base::unwind::empty_despite_panic;

/// A circular queue. The `len` slots from `head` on, wrapping round, are initialised.
pub struct Ring<T, S: Store<T>> {
    head: usize,
    len: usize,
    positions: Positions,
    store: S,
    items: PhantomData<T>,
}

blank_struct!([T, S: Store<T>] Ring<T, S> { head, len, positions, store, items });

impl<T, S: Store<T>> Ring<T, S> {
    /// The slot `offset` after the head, for an offset up to the limit.
    #[inline]
    fn slot(&self, offset: usize) -> usize {
        let before_wrap = self.limit() - self.head;
        if offset < before_wrap { self.head + offset } else { offset - before_wrap }
    }

    /// Frees a slot of a full ring: a new one if its store can grow, or that of an item that gives way.
    #[cold]
    fn make_room(&mut self) -> bool {
        let old = self.limit();
        if self.positions.taken == 0 && self.store.grow(old + 1) {
            // The store at least doubled, so the items that had wrapped fit after the others.
            let (front, back) = self.store.slots_mut().split_at_mut(old);
            front[..self.head].swap_with_slice(&mut back[..self.head]);
            return true;
        }
        if let Some(range) = self.positions.giving_way().filter(|_| self.positions.taken == 0) {
            self.take(range);
        }
        self.drop_taken();
        let has_room = self.len < old || self.drop_oldest_before(self.positions.marks.abandoned);
        self.positions.marks.refused |= !has_room;
        has_room
    }

    fn reverse(&mut self, offsets: Range<usize>) {
        assert!(offsets.end <= self.len);
        for (low, high) in offsets.clone().zip(offsets.clone().rev()).take(offsets.len() / 2) {
            let (low, high) = (self.slot(low), self.slot(high));
            self.store.slots_mut().swap(low, high);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.take(0..Position::MAX);
        self.drop_taken();
    }

    /// Drops its items, and goes on from the position where `source` ends.
    pub(crate) fn empty_like(&mut self, source: &Self) {
        self.clear();
        self.positions.start_copy(&source.positions);
        self.resume(source.positions.marks);
    }

    /// Becomes a copy of `source`. If a clone panics, it holds the oldest items.
    pub(crate) fn copy_from(&mut self, source: &Self)
    where
        T: Clone,
    {
        self.clear();
        self.positions.start_copy(&source.positions);
        for run in source.positions.saved_runs() {
            for (position, item) in (run.start..).zip(source.between(run.start, run.end)) {
                assert!(self.push_at(position, run.hold, item.clone()).is_ok(), "queues of one type hold as many");
            }
        }
        self.resume(source.positions.marks);
    }
}

impl<T, S: Store<T>> AnyQueue for Ring<T, S> {
    #[inline]
    fn positions(&self) -> &Positions {
        &self.positions
    }

    #[inline]
    fn positions_mut(&mut self) -> &mut Positions {
        &mut self.positions
    }

    fn take(&mut self, range: Range<Position>) {
        let (taken, offsets) = (self.positions.taken, self.positions.offsets(&range));
        if offsets.is_empty() {
            return;
        }
        if taken < offsets.start {
            // Three reversals move them in front of the items that stay, and keep the order of both.
            for part in [taken..offsets.start, offsets.clone(), taken..offsets.end] {
                self.reverse(part);
            }
        }
        self.positions.remove(&range);
        self.positions.taken += offsets.len();
    }

    fn needs_drop(&self) -> bool {
        needs_drop::<T>()
    }

    fn drop_taken(&mut self) {
        if needs_drop::<T>() {
            while self.pop_taken().is_some() {}
        } else {
            let count = core::mem::take(&mut self.positions.taken).min(self.len);
            (self.head, self.len) = (self.slot(count), self.len - count);
        }
    }
}

impl<T, S: Store<T>> Queue<T> for Ring<T, S> {
    #[inline]
    fn limit(&self) -> usize {
        self.store.slots().len()
    }

    #[inline]
    fn push(&mut self, item: T) -> Result<(), T> {
        if self.len == self.limit() && !self.make_room() {
            return Err(item);
        }
        let slot = self.slot(self.len);
        self.store.slots_mut()[slot].write(item);
        self.len += 1;
        self.positions.marks.end += 1;
        Ok(())
    }

    #[inline]
    fn pop_taken(&mut self) -> Option<T> {
        (self.positions.taken, self.len) = (self.positions.taken.checked_sub(1)?, self.len.checked_sub(1)?);
        let slot = self.head;
        self.head = self.slot(1);
        // SAFETY: the slot was the first of the initialised ones, and no longer counts among them.
        Some(unsafe { self.store.slots()[slot].assume_init_read() })
    }

    #[inline]
    fn halves(&self) -> [&[T]; 2] {
        let (wrapped, front) = self.store.slots().split_at(self.head);
        let front = &front[..self.len.min(front.len())];
        // SAFETY: these are the initialised slots.
        unsafe { [front.assume_init_ref(), wrapped[..self.len - front.len()].assume_init_ref()] }
    }
}

impl<T, S: Store<T>> Drop for Ring<T, S> {
    fn drop(&mut self) {
        self.positions.taken = self.len;
        empty_despite_panic(self, Self::drop_taken);
    }
}
