//! The join loop behind `each`, `fold` and `par_each`.

use core::ops::Range;

use super::Scope;
use super::cpu::dispatch;
use super::join::{Join, first_row};
use super::lend::Lend;
use crate::base::mask::{BITS, Spot, Word, from_bit};
use crate::declare::Declared;
use crate::query::{Filter, Query};

/// From this mean length on, runs are quicker as counted loops, which vectorise, than bit by bit.
const LONG_RUN: u32 = 16;

#[inline(always)]
fn has_long_runs(bits: Word) -> bool {
    let run_starts = bits & !(bits << 1);
    // The first test spares a thin word the two counts.
    bits & (bits >> (LONG_RUN - 1)) != 0 && bits.count_ones() > (LONG_RUN - 1) * run_starts.count_ones()
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Join<R, Q, F, S> {
    /// Folds the items of the matches from the index `from` on.
    ///
    /// # Safety
    ///
    /// The contract of `Join`, and of `M::lend` for each of those matches.
    #[inline(always)]
    pub unsafe fn fold<M: Lend<R, Q>, A>(self, from: usize, init: A, step: impl FnMut(A, M::Item) -> A) -> A {
        // SAFETY: the caller's.
        unsafe {
            if Self::LED {
                self.fold_led::<M, A>(from, init, step)
            } else {
                dispatch(
                    #[inline(always)]
                    move || self.fold_words::<M, A>(from, init, step),
                )
            }
        }
    }

    #[inline(always)]
    unsafe fn visit<M: Lend<R, Q>, A>(&mut self, spot: Spot, acc: A, step: &mut impl FnMut(A, M::Item) -> A) -> A {
        M::hand_over(
            // SAFETY: as for `fold`.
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
        // SAFETY: as for `fold`; a leader lists live entities, ascending.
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
        // SAFETY: as for `fold`; words are checked against `self.words`, and each match is lent once, ascending.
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
