//! The join loop behind `each`, `fold` and `par_each`.

use core::marker::PhantomData;
use core::ops::Range;

use super::join::{Join, first_row};
use super::{Scope, View};
use crate::base::mask::{BITS, Spot, Word, from_bit};
use crate::declare::Declared;
use crate::query::{Filter, Query};

/// From this mean length on, runs are quicker as counted loops, which vectorise, than bit by bit.
const LONG_RUN: u32 = 16;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn has_long_runs(bits: Word) -> bool {
    let run_starts = bits & !(bits << 1);
    // The first test spares a thin word the two counts.
    bits & (bits >> (LONG_RUN - 1)) != 0 && bits.count_ones() > (LONG_RUN - 1) * run_starts.count_ones()
}

/// How a pass turns a match into an item.
pub trait Lend<R: Declared, Q: Query<R>> {
    /// What it yields.
    type Item;

    /// # Safety
    ///
    /// As for `Query::item` or `Query::shared`.
    unsafe fn lend(state: &mut Q::State, spot: Spot) -> Self::Item;

    /// Calls `visit` with the item.
    #[inline(always)]
    fn hand_over<T>(item: Self::Item, visit: impl FnOnce(Self::Item) -> T) -> T {
        visit(item)
    }
}

/// Items that may write, for `'a`.
pub struct Exclusive<'a>(PhantomData<&'a ()>);

/// Read-only items, through a borrow `'a` of a view that lives for `'w`.
pub struct Shared<'w, 'a>(PhantomData<(&'w (), &'a ())>);

impl<'a, R: Declared, Q: Query<R>> Lend<R, Q> for Exclusive<'a> {
    type Item = Q::Item<'a>;

    #[inline(always)]
    unsafe fn lend(state: &mut Q::State, spot: Spot) -> Self::Item {
        // SAFETY: the entity matches, and its other items allow this one.
        unsafe { Q::item(state, spot) }
    }

    #[inline(always)]
    fn hand_over<T>(item: Self::Item, visit: impl FnOnce(Self::Item) -> T) -> T {
        Q::hand_over(item, visit)
    }
}

impl<'w, 'a, R: Declared, Q: Query<R>> Lend<R, Q> for Shared<'w, 'a> {
    type Item = Q::Shared<'w, 'a>;

    #[inline(always)]
    unsafe fn lend(state: &mut Q::State, spot: Spot) -> Self::Item {
        // SAFETY: the entity matches, and its other items allow this one.
        unsafe { Q::shared(state, spot) }
    }
}

/// Calls `run`, inlined into a function that may use AVX2 if the processor has it. FMA stays off, so both round alike.
#[inline(always)]
fn dispatch<T>(run: impl FnOnce() -> T) -> T {
    core::cfg_select! {
        all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")) => {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn wide<T>(run: impl FnOnce() -> T) -> T {
                run()
            }

            #[inline(never)]
            fn portable<T>(run: impl FnOnce() -> T) -> T {
                run()
            }

            // SAFETY: `has_wide_vectors` is true only if those features were detected.
            if super::cpu::has_wide_vectors() { unsafe { wide(run) } } else { portable(run) }
        }
        _ => { run() }
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    /// Calls `visit` with each item. This is the fastest loop: runs of neighbouring entities are vectorised.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(3), Velocity(2)));
    /// world.view_mut::<(&mut Position, &Velocity)>().each(|(position, velocity)| position.0 += velocity.0);
    /// assert_eq!(world.get(ship), Some(&Position(5)));
    /// ```
    #[inline(always)]
    pub fn each<'a>(&'a mut self, mut visit: impl FnMut(Q::Item<'a>)) {
        profile!(self.count_pass(crate::state::Pass::Lend));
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
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Join<R, Q, F, S> {
    /// Folds the items of the matches from the index `from` on.
    ///
    /// # Safety
    ///
    /// The contract of `Join`, and of `M::lend` for each of those matches.
    #[inline(always)]
    pub unsafe fn fold<M: Lend<R, Q>, A>(self, from: usize, init: A, step: impl FnMut(A, M::Item) -> A) -> A {
        // SAFETY: the view is borrowed, and each match from `from` on may be lent once.
        unsafe {
            if Self::LED {
                self.fold_led::<M, A>(from, init, step)
            } else {
                dispatch(
                    // In a debug build both paths call one copy.
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    move || self.fold_words::<M, A>(from, init, step),
                )
            }
        }
    }

    #[inline(always)]
    unsafe fn visit<M: Lend<R, Q>, A>(&mut self, spot: Spot, acc: A, step: &mut impl FnMut(A, M::Item) -> A) -> A {
        M::hand_over(
            // SAFETY: the view is borrowed.
            unsafe { M::lend(self.query(), spot) },
            #[inline(always)]
            |item| step(acc, item),
        )
    }

    #[inline(always)]
    unsafe fn fold_led<M: Lend<R, Q>, A>(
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
                    acc = self.visit::<M, A>(Spot::of(index), acc, &mut step);
                }
            }
        }
        acc
    }

    #[inline(always)]
    unsafe fn fold_words<M: Lend<R, Q>, A>(
        mut self,
        from: usize,
        mut acc: A,
        mut step: impl FnMut(A, M::Item) -> A,
    ) -> A {
        let mut word = from / BITS;
        if word >= self.words {
            return acc;
        }
        // SAFETY: the view is borrowed; words are checked against `self.words`, and each match is lent once, ascending.
        unsafe {
            let mut bits = self.word(word, from_bit(from));
            loop {
                while has_long_runs(bits) {
                    let Range { start: mut index, end } = self.take_run(&mut word, &mut bits);
                    while index < end {
                        acc = self.visit::<M, A>(Spot::of(index), acc, &mut step);
                        index += 1;
                    }
                }
                while bits != 0 {
                    let spot = Spot { base: word * BITS, offset: bits.trailing_zeros() as usize };
                    acc = self.visit::<M, A>(spot, acc, &mut step);
                    bits &= bits - 1;
                }
                let Some(next) = self.scan(word + 1) else { return acc };
                (word, bits) = next;
            }
        }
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
