use core::marker::PhantomData;
use core::mem::needs_drop;

use super::{Holds, Items, Position, Queue, Span};
use crate::base::memory::{Store, blank_struct};
use crate::base::unwind::empty_despite_panic;

/// A circular queue. The `len()` slots from `head` on, wrapping round, are initialised.
pub struct Ring<T, S: Store<T>> {
    head: usize,
    span: Span,
    store: S,
    items: PhantomData<T>,
}

blank_struct!([T, S: Store<T>] Ring<T, S> { head, span, store, items });
blank_struct!(Span { first, owed, kept, stranded, recent, frame_start, end, refused });

impl<T, S: Store<T>> Ring<T, S> {
    #[inline]
    fn len(&self) -> usize {
        (self.span.end - self.span.first) as usize
    }

    /// The slot `offset` after the head, for an offset up to the limit.
    #[inline]
    fn slot(&self, offset: usize) -> usize {
        let before_wrap = self.limit() - self.head;
        if offset < before_wrap { self.head + offset } else { offset - before_wrap }
    }

    /// Frees a slot of a full ring: that of a spent item, a new one if its store can grow, or that of a loosely held item.
    #[cold]
    fn make_room(&mut self) -> bool {
        let old = self.limit();
        if self.span.first < self.span.owed || !self.store.grow(old + 1) {
            let gives_way = self.span.first < self.span.kept;
            self.span.refused |= !gives_way;
            return gives_way && self.pop().is_some();
        }
        // The store at least doubled, so the items that had wrapped fit after the others.
        let (front, back) = self.store.slots_mut().split_at_mut(old);
        front[..self.head].swap_with_slice(&mut back[..self.head]);
        true
    }

    /// The items that are sure to stay.
    pub(crate) fn items(&self) -> Items<'_, T> {
        self.between(self.span.kept, Position::MAX)
    }

    /// Drops its items, and goes on from the position where `source` ends.
    pub(crate) fn empty_like(&mut self, source: &Self) {
        self.release(Position::MAX);
        self.span = Span { first: source.span.end, ..source.span };
    }

    /// Becomes an exact copy of `source`. If a clone panics, it holds the oldest items.
    pub(crate) fn copy_from(&mut self, source: &Self)
    where
        T: Clone,
    {
        self.release(Position::MAX);
        let first = source.span.first.max(source.span.owed);
        self.span = Span { first, end: first, recent: source.span.end, ..source.span };
        for item in source.between(first, Position::MAX) {
            assert!(self.push(item.clone()).is_ok(), "queues of one type hold the same number");
        }
    }
}

impl<T, S: Store<T>> Queue<T> for Ring<T, S> {
    #[inline]
    fn span(&self) -> Span {
        self.span
    }

    #[inline]
    fn limit(&self) -> usize {
        self.store.slots().len()
    }

    #[inline]
    fn push(&mut self, item: T) -> Result<(), T> {
        if self.len() == self.limit() && !self.make_room() {
            return Err(item);
        }
        let slot = self.slot(self.len());
        self.store.slots_mut()[slot].write(item);
        self.span.end += 1;
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<T> {
        if self.len() == 0 {
            return None;
        }
        let slot = self.head;
        self.head = self.slot(1);
        self.span.first += 1;
        // SAFETY: the slot was the first of the initialised ones, and no longer counts among them.
        Some(unsafe { self.store.slots()[slot].assume_init_read() })
    }

    #[inline]
    fn between(&self, from: Position, to: Position) -> Items<'_, T> {
        let from = from.clamp(self.span.first, self.span.end);
        let count = (to.clamp(from, self.span.end) - from) as usize;
        let (wrapped, front) = self.store.slots().split_at(self.slot((from - self.span.first) as usize));
        let front = &front[..count.min(front.len())];
        // SAFETY: the range was clamped to the initialised slots.
        unsafe { Items::new(front.assume_init_ref(), wrapped[..count - front.len()].assume_init_ref()) }
    }

    fn release(&mut self, position: Position) {
        let position = position.clamp(self.span.first, self.span.end);
        if needs_drop::<T>() {
            (self.span.first..position).for_each(|_| drop(self.pop()));
        } else {
            self.head = self.slot((position - self.span.first) as usize);
            self.span.first = position;
        }
    }

    fn mark_unread(&mut self) {
        self.span.stranded = self.span.end;
    }

    fn give_way(&mut self) -> bool {
        self.span.first < self.span.stranded.min(self.span.frame_start) && self.pop().is_some()
    }

    fn end_frame(&mut self, panicked: bool) {
        let span = &mut self.span;
        span.recent = span.recent.max(span.frame_start);
        span.frame_start = span.end;
        if panicked {
            span.stranded = span.end;
        }
        // If the panic may have been over this very queue, its items give way to any sender.
        if core::mem::take(&mut span.refused) && panicked {
            span.kept = span.end;
        }
    }

    fn expire(&mut self, holds: Holds) {
        let span = &mut self.span;
        span.kept = holds.firm.unwrap_or(Position::MAX).min(span.frame_start).max(span.kept);
        span.owed = holds.loose.unwrap_or(Position::MAX).min(span.kept).max(span.owed);
        let oldest = if holds.linger { span.owed.min(span.recent) } else { span.owed };
        self.release(oldest);
    }
}

impl<T, S: Store<T>> Drop for Ring<T, S> {
    fn drop(&mut self) {
        empty_despite_panic(self, |ring| ring.release(Position::MAX));
    }
}
