//! Destroying some of a query's matches.

use core::{mem, ptr};

use super::cpu::dispatch;
use super::fold::HALF;
use super::join::Join;
use super::{FromRegistry, View, anchor};
use crate::base::mask::{BITS, Spot, Word, bit, ones};
use crate::base::unwind::finally;
use crate::declare::Declared;
use crate::query::{Barrier, Query, lend, lend_copies, lend_if};
use crate::state::{Core, Destroyer};

/// Destroys each match for which `keep` is false. Destroying moves values, so no view is kept across it.
#[inline]
pub fn retain<R: Declared, Q: Query<R>>(core: &mut Core<R>, keep: impl FnMut(Q::Item<'_>) -> bool) {
    profile!(View::<R, Q, (), _>::exclusive(core).count_pass(crate::state::Pass::Lend));
    dispatch(
        keep,
        anchor::none(),
        #[cfg_attr(not(debug_assertions), inline(always))]
        move |mut keep, _| {
            let (mut from, mut barrier) = (0, Barrier::NEW);
            let mut doomed = Doomed { destroyer: Destroyer::new(core), words: &mut [(0, 0); _], len: 0 };
            loop {
                // SAFETY: finding matches uses no value.
                let core = unsafe { doomed.destroyer.core() };
                let Some((word, mut bits)) = View::<R, Q, (), _>::exclusive(core).next_word(from) else { break };
                from = (word + 1) * BITS;
                if Destroyer::<R>::LIFTS {
                    bits &= core.entities.alive_in(word);
                }
                if core.can_destroy_together(word, bits) {
                    // SAFETY: they were just found to match, and are alive.
                    unsafe { retain_together::<R, Q>(&mut doomed, word, bits, &mut barrier, &mut keep) };
                } else {
                    doomed.destroy();
                    retain_in_turn::<R, Q>(&mut doomed.destroyer, word, bits, &mut keep);
                }
            }
            barrier.keep();
        },
    );
}

/// Refused entities whose end nothing can observe. They wait for others, which spares each word a branch that cannot be
/// predicted, and go at the latest when this drops.
struct Doomed<'a, R: Declared> {
    destroyer: Destroyer<'a, R>,
    words: &'a mut [(usize, Word); 16],
    len: usize,
}

impl<R: Declared> Doomed<'_, R> {
    #[inline(always)]
    fn add(&mut self, word: usize, bits: Word) {
        self.words[self.len] = (word, bits);
        self.len += usize::from(bits != 0);
        if self.len == self.words.len() {
            self.destroy();
        }
    }

    #[inline(always)]
    fn destroy(&mut self) {
        self.destroyer.destroy_words(&self.words[..mem::take(&mut self.len)]);
    }
}

impl<R: Declared> Drop for Doomed<'_, R> {
    #[inline(always)]
    fn drop(&mut self) {
        self.destroy();
    }
}

/// Asks all the entities of a word, with no branch on the answer, and dooms those that are refused.
///
/// # Safety
///
/// `bits` are the live matches in the word.
#[inline(always)]
unsafe fn retain_together<R: Declared, Q: Query<R>>(
    doomed: &mut Doomed<'_, R>,
    word: usize,
    bits: Word,
    barrier: &mut Barrier,
    keep: &mut impl FnMut(Q::Item<'_>) -> bool,
) {
    // SAFETY: the core is borrowed exclusively, and is borrowed again only when the join has served. Each match is lent
    // once, ascending, and other slots only if the word `can_blend`.
    unsafe {
        let core = doomed.destroyer.core();
        let (window, core, base) = (core.clock.frame(), ptr::from_mut(core), word * BITS);
        let mut join: Join<R, Q, (), _> = View::new(core, window, false, FromRegistry).join();
        let mut refused = 0;
        // If `keep` panics, those that it has refused still go. The loops note them a half at a time, as 32-bit lanes.
        let mut noted = finally((&mut refused, 0u32, 0), |(refused, half, start)| {
            doomed.add(word, **refused | (*half as Word) << *start);
        });
        let (refused, half, start) = &mut *noted;
        if bits == Word::MAX || join.can_blend(word, bits, size_of_val(keep) == 0) {
            while *start < BITS {
                let (wanted, spot) =
                    ((bits >> *start) as u32, |lane| Spot { base: base + *start, offset: lane as usize });
                if !Q::BLENDS {
                    for lane in 0..HALF {
                        *half |=
                            u32::from(!lend_copies::<R, Q, _>(join.query(), spot(lane), barrier, &mut *keep)) << lane;
                    }
                } else {
                    for lane in 0..HALF {
                        let mut kept = true;
                        lend_if::<R, Q>(wanted >> lane & 1 != 0, join.query(), spot(lane), barrier, &mut |item| {
                            kept = keep(item)
                        });
                        *half |= u32::from(!kept) << lane;
                    }
                }
                **refused |= (mem::take(half) as Word) << *start;
                *start += HALF as usize;
            }
        } else {
            for index in ones(word, bits) {
                **refused |= bit(index) * Word::from(!lend::<R, Q, _>(join.query(), Spot::of(index), &mut *keep));
            }
        }
        let refused = **refused;
        mem::forget(noted);
        doomed.add(word, refused);
    }
}

/// Asks one entity at a time, and destroys it before the next is asked.
#[inline(never)]
fn retain_in_turn<R: Declared, Q: Query<R>>(
    destroyer: &mut Destroyer<'_, R>,
    word: usize,
    bits: Word,
    keep: &mut impl FnMut(Q::Item<'_>) -> bool,
) {
    for index in ones(word, bits) {
        // SAFETY: only the values of a live entity are lent.
        let core = unsafe { destroyer.core() };
        // Through a relation, an earlier destruction may have ended or unlinked this entity.
        if !core.entities.is_alive(index) {
            continue;
        }
        let Some(mut state) = View::<R, Q, (), _>::exclusive(core).state_at(index) else { continue };
        // SAFETY: the entity matches, and the core is borrowed exclusively.
        if !unsafe { lend::<R, Q, _>(&mut state, Spot::of(index), &mut *keep) } {
            destroyer.destroy_at(index);
        }
    }
}
