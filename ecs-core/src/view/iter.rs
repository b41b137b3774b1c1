//! A view as an iterator.

use core::hint::cold_path;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::fold::{Exclusive, Mode, Shared};
use super::join::{Join, first_row};
use super::{Scope, View};
use crate::base::mask::{BITS, Spot, Word, from_bit};
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::declare::validate::assert_addressed;
use crate::query::{Filter, Query, lend};

/// The indices of a join's matches, ascending.
struct Matches<R: Declared, Q: Query<R>, F: Filter<R>, S> {
    pub join: Join<R, Q, F, S>,
    /// What is left of a run that began with a full word. In a led join, `next` is the leader's next row.
    next: usize,
    run_end: usize,
    /// The matches after the run, in the word at `base`.
    base: usize,
    bits: Word,
    /// The first index that has not been looked at.
    unread: usize,
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Matches<R, Q, F, S> {
    /// # Safety
    ///
    /// The contract of `Join` holds for as long as this is used, and the join has not passed the index `from`.
    #[inline(always)]
    pub unsafe fn new(join: Join<R, Q, F, S>, from: usize) -> Self {
        // SAFETY: the view is borrowed, or was consumed.
        let next = if Join::<R, Q, F, S>::LED { first_row(unsafe { join.leader() }, from) } else { 0 };
        Self { join, next, run_end: 0, base: 0, bits: 0, unread: from }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<usize> {
        if Join::<R, Q, F, S>::LED {
            return self.next_led();
        }
        let mut index = self.next;
        if index >= self.run_end {
            // Laying the rest out of line leaves one branch per entity of a run.
            cold_path();
            index = self.next_outside_run()?;
        }
        self.next = index + 1;
        Some(index)
    }

    #[inline(always)]
    fn next_outside_run(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.refill()?;
            if self.next < self.run_end {
                return Some(self.next);
            }
        }
        let index = self.base + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(index)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn refill(&mut self) -> Option<()> {
        let mut word = self.unread / BITS;
        if word >= self.join.words {
            return None;
        }
        // SAFETY: the view is borrowed, or was consumed, and the word was just checked.
        self.bits = unsafe { self.join.word(word, from_bit(self.unread)) };
        if R::Layout::BY_KIND && self.bits == 0 {
            // SAFETY: the view is borrowed, and the pass moves up.
            (word, self.bits) = unsafe { self.join.scan_summary(word + 1) }.unwrap_or((self.join.words - 1, 0));
        }
        if self.bits == Word::MAX {
            // SAFETY: as above.
            let run = unsafe { self.join.take_run(&mut word, &mut self.bits) };
            (self.next, self.run_end) = (run.start, run.end);
        }
        (self.base, self.unread) = (word * BITS, (word + 1) * BITS);
        Some(())
    }

    #[inline(always)]
    fn next_led(&mut self) -> Option<usize> {
        loop {
            // SAFETY: the view is borrowed, or was consumed.
            let index = *unsafe { self.join.leader() }.get(self.next)? as usize;
            (self.next, self.unread) = (self.next + 1, index + 1);
            // SAFETY: as above; a leader lists live entities, ascending.
            if unsafe { self.join.holds_row(self.next - 1, index) } {
                return Some(index);
            }
        }
    }

    /// An index above every match given so far, and at or below every other.
    #[inline(always)]
    fn position(&self) -> usize {
        match self.bits {
            _ if self.next < self.run_end => self.next,
            0 => self.unread,
            bits => self.base + bits.trailing_zeros() as usize,
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if Join::<R, Q, F, S>::LED {
            // SAFETY: the view is borrowed, or was consumed.
            return (0, Some(unsafe { self.join.leader() }.len() - self.next));
        }
        let found = self.run_end.saturating_sub(self.next) + self.bits.count_ones() as usize;
        (found, Some(found + (self.join.words * BITS).saturating_sub(self.unread)))
    }
}

/// The items of a view, in ascending entity index. `fold`, `for_each` and what is built on them are as fast as `each`.
#[must_use = "iterators do nothing until they are consumed"]
pub struct Iter<R: Declared, Q: Query<R>, F: Filter<R>, S, M> {
    matches: Matches<R, Q, F, S>,
    /// The join as it was at the start, for a `fold` that takes over after the words that `matches` has read ahead.
    start: Join<R, Q, F, S>,
    lend: PhantomData<M>,
}

// SAFETY: it is as the items that it has yet to yield, and the values that `Q` clones them from.
unsafe impl<R: Declared, Q: Query<R> + Send, F: Filter<R>, S: Scope, M: Mode<R, Q, Item: Send>> Send
    for Iter<R, Q, F, S, M>
{
}
// SAFETY: a shared borrow of it yields nothing.
unsafe impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope, M> Sync for Iter<R, Q, F, S, M> {}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope, M: Mode<R, Q>> Iter<R, Q, F, S, M> {
    /// # Safety
    ///
    /// The view is borrowed or consumed as `M` says.
    #[inline(always)]
    unsafe fn new(view: &View<'_, R, Q, F, S>) -> Self {
        profile!(view.count_pass(crate::state::Pass::Lend));
        let start = view.join();
        // SAFETY: the view is borrowed, or was consumed.
        Self { matches: unsafe { Matches::new(start, 0) }, start, lend: PhantomData }
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope, M: Mode<R, Q>> Iterator for Iter<R, Q, F, S, M> {
    type Item = M::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<M::Item> {
        let index = self.matches.next()?;
        // SAFETY: the view is borrowed, or was consumed, and each match comes once.
        Some(unsafe { M::item(self.matches.join.query(), Spot::of(index)) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.matches.size_hint()
    }

    #[inline]
    fn fold<A, G: FnMut(A, M::Item) -> A>(self, init: A, step: G) -> A {
        // SAFETY: the view is borrowed, or was consumed, and the matches from that position on have not been lent.
        unsafe { self.start.fold::<M, A>(self.matches.position(), init, step) }
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope, M: Mode<R, Q>> FusedIterator for Iter<R, Q, F, S, M> {}

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'w, R, Q, F, S> {
    /// Calls `visit` once for every two matches, with the lower index first.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Position(0),), (Position(1),), (Position(5),)]);
    /// let mut gaps = Vec::new();
    /// world.view::<&Position>().each_pair(|a, b| gaps.push(b.0 - a.0));
    /// assert_eq!(gaps, [1, 5, 4]);
    /// ```
    #[inline]
    pub fn each_pair(&mut self, mut visit: impl for<'a> FnMut(Q::Item<'a>, Q::Item<'a>)) {
        profile!(self.count_pass(crate::state::Pass::LendPairs));
        // SAFETY: the view is borrowed exclusively. The two entities differ, and their items end with the call. The
        // inner pass moves up from a copy of a join that has only reached the first entity.
        unsafe {
            let (mut firsts, mut start) = (Matches::new(self.join(), 0), self.join());
            while let Some(first) = firsts.next() {
                let mut seconds = Matches::new(start, first + 1);
                while let Some(second) = seconds.next() {
                    lend::<R, Q, _>(start.query(), Spot::of(first), |first| {
                        lend::<R, Q, _>(seconds.join.query(), Spot::of(second), |second| visit(first, second));
                    });
                }
            }
        }
    }

    /// Each item, with `&mut T` and `Mut<T>` as `&T`.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Ammo(5),), (Ammo(2),)]);
    /// assert_eq!(world.view::<&Ammo>().iter().map(|ammo| ammo.0).max(), Some(5));
    /// ```
    #[inline(always)]
    pub fn iter(&self) -> Iter<R, Q, F, S, Shared<'w, '_, Q::Addresses>> {
        const { assert_addressed::<R>(Q::SPLIT) };
        // SAFETY: the view is borrowed.
        unsafe { Iter::new(self) }
    }

    /// Each item.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let (first, second) = (world.spawn((Ammo(5),)), world.spawn((Ammo(5),)));
    /// world.view_mut::<&mut Ammo>().iter_mut().take(1).for_each(|ammo| ammo.0 = 0);
    /// assert_eq!((world.get(first), world.get(second)), (Some(&Ammo(0)), Some(&Ammo(5))));
    /// ```
    #[inline(always)]
    pub fn iter_mut(&mut self) -> Iter<R, Q, F, S, Exclusive<'_, Q::Addresses>> {
        const { assert_addressed::<R>(Q::SPLIT) };
        // SAFETY: the view is borrowed exclusively.
        unsafe { Iter::new(self) }
    }
}

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> IntoIterator for View<'w, R, Q, F, S> {
    type Item = Q::Item<'w>;
    type IntoIter = Iter<R, Q, F, S, Exclusive<'w, Q::Addresses>>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        const { assert_addressed::<R>(Q::SPLIT) };
        // SAFETY: the view is consumed.
        unsafe { Iter::new(&self) }
    }
}

impl<'w, 'a, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> IntoIterator for &'a View<'w, R, Q, F, S> {
    type Item = Q::Shared<'w, 'a>;
    type IntoIter = Iter<R, Q, F, S, Shared<'w, 'a, Q::Addresses>>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        const { assert_addressed::<R>(Q::SPLIT) };
        // SAFETY: the view is borrowed.
        unsafe { Iter::new(self) }
    }
}

impl<'a, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> IntoIterator for &'a mut View<'_, R, Q, F, S> {
    type Item = Q::Item<'a>;
    type IntoIter = Iter<R, Q, F, S, Exclusive<'a, Q::Addresses>>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        const { assert_addressed::<R>(Q::SPLIT) };
        // SAFETY: the view is borrowed exclusively.
        unsafe { Iter::new(self) }
    }
}
