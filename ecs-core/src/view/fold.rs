//! The join loop behind `each`, `fold` and `par_each`.

use core::marker::PhantomData;
use core::ops::Range;
use core::{mem, ptr};

use super::cpu::dispatch;
use super::join::{Join, first_row};
use super::{Scope, View, anchor};
use crate::base::mask::{BITS, Spot, Word, from_bit};
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::query::{Barrier, Filter, Query, lend_copies, lend_if};

/// From this mean length on, runs are quicker as counted loops, which vectorise, than bit by bit.
const LONG_RUN: u32 = 16;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn has_long_runs(bits: Word) -> bool {
    let run_starts = bits & !(bits << 1);
    // The first test, for any one long run, spares scattered bits the two counts. A looser one could not be predicted.
    let pairs = bits & (bits >> 1);
    let fours = pairs & (pairs >> 2);
    let eights = fours & (fours >> 4);
    eights & (eights >> (LONG_RUN - 8)) != 0 && bits.count_ones() > (LONG_RUN - 1) * run_starts.count_ones()
}

/// From this many matches on, a word with holes is quicker to blend than to walk, if the loop vectorises.
const CROWDED: u32 = Word::BITS / 4;
/// If it does not, each hole is a mispredicted branch. This few cost no more than the runs between them would.
const NEARLY_FULL: u32 = Word::BITS - Word::BITS / 16;

/// A blending loop takes this many entities at a time, so that their bits fit the lanes of a vector of floats.
pub(super) const HALF: u32 = u32::BITS;

/// `IN_RUN` for entities that are visited one by one. A debug build treats both alike, and so compiles one.
const LOOSE: bool = cfg!(debug_assertions);

/// How a pass turns a match into an item.
pub trait Mode<R: Declared, Q: Query<R>> {
    /// What it yields.
    type Item;

    /// Whether its items are all that reach the values that `Q` writes.
    const IS_EXCLUSIVE: bool = true;
    /// Whether it lends copies.
    const COPIES: bool = false;
    /// Whether a word with holes may be blended.
    const BLENDS: bool = false;

    /// # Safety
    ///
    /// As for `Query::item` or `Query::shared`.
    unsafe fn item(state: &mut Q::State, spot: Spot) -> Self::Item;

    /// Calls `visit` with the item. `IN_RUN` is for a loop over neighbours, which may vectorise.
    ///
    /// # Safety
    ///
    /// As for `item`.
    #[inline(always)]
    unsafe fn visit<const IN_RUN: bool, T>(
        state: &mut Q::State,
        spot: Spot,
        _: &mut Barrier,
        visit: impl FnOnce(Self::Item) -> T,
    ) -> T {
        // SAFETY: the contract is the same.
        visit(unsafe { Self::item(state, spot) })
    }

    /// `lend_if`, if `BLENDS`.
    unsafe fn visit_if(
        _matches: bool,
        _state: &mut Q::State,
        _spot: Spot,
        _: &mut Barrier,
        _visit: &mut impl FnMut(Self::Item),
    ) {
        unreachable!()
    }
}

/// Items that may write, for `'a`. `Addresses` is there for `cargo check`: see `storage::address`.
pub struct Exclusive<'a, Addresses>(PhantomData<&'a ()>, PhantomData<fn() -> Addresses>);

/// Read-only items, through a borrow `'a` of a view that lives for `'w`.
pub struct Shared<'w, 'a, Addresses>(PhantomData<(&'w (), &'a ())>, PhantomData<fn() -> Addresses>);

/// Items that may write, and that must end with the call that they are given to, whatever `'a` is.
pub struct Lent<'a>(PhantomData<&'a ()>);

impl<'a, R: Declared, Q: Query<R>, A> Mode<R, Q> for Exclusive<'a, A> {
    type Item = Q::Item<'a>;

    #[inline(always)]
    unsafe fn item(state: &mut Q::State, spot: Spot) -> Self::Item {
        // SAFETY: the entity matches, and its other items allow this one.
        unsafe { Q::item(state, spot) }
    }

    #[inline(always)]
    unsafe fn visit<const IN_RUN: bool, T>(
        state: &mut Q::State,
        spot: Spot,
        _: &mut Barrier,
        visit: impl FnOnce(Self::Item) -> T,
    ) -> T {
        // SAFETY: as above.
        unsafe { Q::hand_over::<false, T>(state, spot, ptr::null_mut(), visit) }
    }
}

impl<'w, 'a, R: Declared, Q: Query<R>, A> Mode<R, Q> for Shared<'w, 'a, A> {
    type Item = Q::Shared<'w, 'a>;

    const IS_EXCLUSIVE: bool = false;

    #[inline(always)]
    unsafe fn item(state: &mut Q::State, spot: Spot) -> Self::Item {
        // SAFETY: the entity matches, and its other items allow this one.
        unsafe { Q::shared(state, spot) }
    }
}

impl<'a, R: Declared, Q: Query<R>> Mode<R, Q> for Lent<'a> {
    type Item = Q::Item<'a>;

    // A debug build copies only what it must. Shuffling two interleaved values costs more than a predicted branch.
    const COPIES: bool = Q::SPLIT.is_some() || Q::WRITES_BACK && Q::INTERLEAVED < 2 && !cfg!(debug_assertions);
    const BLENDS: bool = <Self as Mode<R, Q>>::COPIES && Q::BLENDS && Q::WRITES_BACK;

    unsafe fn item(_state: &mut Q::State, _spot: Spot) -> Self::Item {
        unreachable!("a lent item is not returned")
    }

    #[inline(always)]
    unsafe fn visit<const IN_RUN: bool, T>(
        state: &mut Q::State,
        spot: Spot,
        barrier: &mut Barrier,
        visit: impl FnOnce(Self::Item) -> T,
    ) -> T {
        // SAFETY: the entity matches, and has no other item.
        unsafe {
            // Copies of several fields are loaded out of order, which slows a loop that waits for memory.
            if const { <Self as Mode<R, Q>>::COPIES && (IN_RUN || Q::SPLIT.is_some() || Q::INTERLEAVED == 0) } {
                lend_copies::<R, Q, T>(state, spot, barrier, visit)
            } else if const { cfg!(debug_assertions) } {
                visit(Q::item(state, spot))
            } else {
                Q::hand_over::<false, T>(state, spot, ptr::null_mut(), visit)
            }
        }
    }

    #[inline(always)]
    unsafe fn visit_if(
        matches: bool,
        state: &mut Q::State,
        spot: Spot,
        barrier: &mut Barrier,
        visit: &mut impl FnMut(Self::Item),
    ) {
        // SAFETY: the contract is the same.
        unsafe { lend_if::<R, Q>(matches, state, spot, barrier, visit) };
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    /// Calls `visit` with each item. This is the fastest loop: runs of neighbouring entities are vectorised. An item
    /// lasts for one call; to keep references, use an iterator.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(3), Velocity(2)));
    /// world.view_mut::<(&mut Position, &Velocity)>().each(|(position, velocity)| position.0 += velocity.0);
    /// assert_eq!(world.get(ship), Some(&Position(5)));
    /// ```
    #[inline(always)]
    pub fn each(&mut self, mut visit: impl FnMut(Q::Item<'_>)) {
        profile!(self.count_pass(crate::state::Pass::Lend));
        // SAFETY: the view is borrowed exclusively, and `visit` cannot keep an item.
        unsafe {
            self.join().fold::<Lent<'_>, ()>(
                0,
                (),
                #[inline(always)]
                move |(), item| visit(item),
            );
        }
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Join<R, Q, F, S> {
    /// Folds the items of the matches from the index `from` on.
    ///
    /// # Safety
    ///
    /// The contract of `Join`, and of `M::item` for each of those matches.
    #[inline(always)]
    pub unsafe fn fold<M: Mode<R, Q>, A>(mut self, from: usize, init: A, step: impl FnMut(A, M::Item) -> A) -> A {
        // SAFETY: the view is borrowed, and each match from `from` on may be lent once.
        unsafe {
            if Self::LED {
                self.fold_led::<M, A>(from, init, step)
            } else {
                let anchors = if const { M::IS_EXCLUSIVE && !cfg!(debug_assertions) } {
                    anchor::take::<R, Q>(self.query())
                } else {
                    anchor::none()
                };
                dispatch(
                    step,
                    anchors,
                    // In a debug build both paths call one copy.
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    move |step, anchors| {
                        if const { M::IS_EXCLUSIVE && !cfg!(debug_assertions) } {
                            anchor::restore::<R, Q>(self.query(), anchors);
                        }
                        self.fold_words::<M, A, _>(from, init, step)
                    },
                )
            }
        }
    }

    #[inline(always)]
    unsafe fn visit<const IN_RUN: bool, M: Mode<R, Q>, A>(
        &mut self,
        spot: Spot,
        acc: A,
        step: &mut impl FnMut(A, M::Item) -> A,
    ) -> A {
        // SAFETY: the view is borrowed.
        unsafe {
            M::visit::<IN_RUN, _>(
                &mut self.terms.0,
                spot,
                &mut self.barrier,
                #[inline(always)]
                |item| step(acc, item),
            )
        }
    }

    /// Whether the slots of a word that are not among `bits`, its matches, may be given to `lend_if`, and are few enough.
    /// Nothing tells whether a closure vectorises, so the caller says whether that `is_likely`.
    #[inline(always)]
    pub unsafe fn can_blend(&mut self, word: usize, bits: Word, is_likely: bool) -> bool {
        let fewest = if is_likely { CROWDED } else { NEARLY_FULL };
        let is_one_run = (bits | bits.wrapping_sub(1)).wrapping_add(1) & bits == 0;
        let is_whole = Q::BLENDS && word < R::Layout::CAPACITY / BITS;
        // SAFETY: the view is borrowed, and the pass is at this word, which is in bounds.
        is_whole && unsafe { Q::is_alone(self.query(), word, bits) } && bits.count_ones() >= fewest && !is_one_run
    }

    /// Visits the matches of a word that `can_blend`, in a loop over all its slots.
    #[inline(always)]
    unsafe fn blend<M: Mode<R, Q>, A>(
        &mut self,
        word: usize,
        bits: Word,
        acc: A,
        step: &mut impl FnMut(A, M::Item) -> A,
    ) -> A {
        let mut acc = Some(acc);
        // SAFETY: the word can be blended, and `acc` is put back as soon as it is taken.
        unsafe {
            for start in (0..BITS).step_by(HALF as usize) {
                let wanted = (bits >> start) as u32;
                for lane in 0..HALF {
                    let spot = Spot { base: word * BITS + start, offset: lane as usize };
                    M::visit_if(wanted >> lane & 1 != 0, &mut self.terms.0, spot, &mut self.barrier, &mut |item| {
                        acc = Some(step(acc.take().unwrap_unchecked(), item))
                    });
                }
            }
            acc.unwrap_unchecked()
        }
    }

    #[inline(always)]
    unsafe fn fold_led<M: Mode<R, Q>, A>(
        mut self,
        from: usize,
        mut acc: A,
        mut step: impl FnMut(A, M::Item) -> A,
    ) -> A {
        // SAFETY: the view is borrowed; a leader lists live entities, ascending.
        unsafe {
            let leader = self.leader();
            let (first, end) = (first_row(leader, from), first_row(leader, self.words * BITS));
            for row in first..end {
                let index = *leader.get_unchecked(row) as usize;
                if self.holds_row(row, index) {
                    acc = self.visit::<LOOSE, M, A>(Spot::of(index), acc, &mut step);
                }
            }
        }
        acc
    }

    #[inline(always)]
    unsafe fn fold_words<M: Mode<R, Q>, A, G: FnMut(A, M::Item) -> A>(
        mut self,
        from: usize,
        mut acc: A,
        mut step: G,
    ) -> A {
        // A game picks `Split` for loops that vectorise, and a closure that captures nothing can push to nothing.
        let (mut word, is_likely) = (from / BITS, const { Q::SPLIT.is_some() && size_of::<G>() == 0 });
        if word >= self.words {
            return acc;
        }
        // SAFETY: the view is borrowed; words are checked against `self.words`, and each match is lent once, ascending.
        unsafe {
            let mut bits = self.word(word, from_bit(from));
            loop {
                loop {
                    let Range { start: mut index, end } = if const { M::BLENDS } && bits == Word::MAX {
                        self.take_words(&mut word, &mut bits)
                    } else if const { M::BLENDS } && self.can_blend(word, bits, is_likely) {
                        acc = self.blend::<M, A>(word, mem::take(&mut bits), acc, &mut step);
                        break;
                    } else if has_long_runs(bits) {
                        self.take_run(&mut word, &mut bits)
                    } else {
                        break;
                    };
                    while index < end {
                        acc = self.visit::<true, M, A>(Spot::of(index), acc, &mut step);
                        index += 1;
                    }
                }
                while bits != 0 {
                    let spot = Spot { base: word * BITS, offset: bits.trailing_zeros() as usize };
                    acc = self.visit::<LOOSE, M, A>(spot, acc, &mut step);
                    bits &= bits - 1;
                }
                let Some(next) = self.scan(word + 1) else { break };
                (word, bits) = next;
            }
        }
        if const { M::COPIES } {
            self.barrier.keep();
        }
        acc
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_long_by_their_mean_length() {
        let run = |start: u32, len: u32| Word::MAX >> (Word::BITS - len) << start;
        for start in [0, 1, Word::BITS - LONG_RUN] {
            assert!(has_long_runs(run(start, LONG_RUN)) && !has_long_runs(run(start, LONG_RUN - 1)));
        }
        assert!(has_long_runs(Word::MAX) && !has_long_runs(0) && !has_long_runs(Word::MAX / 3));
        assert!(has_long_runs(run(0, 1) | run(2, 2 * LONG_RUN - 2)));
        assert!(!has_long_runs(run(0, 1) | run(2, 2 * LONG_RUN - 3)));
    }
}
