//! Which entities match a view: a word at a time, or one at a time.

use core::hint::cold_path;
use core::ops::Range;

use super::{Scope, View};
use crate::base::mask::{BITS, Word, bit, from_bit};
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::query::{Barrier, Filter, Query, RawEntities, Term};
use crate::state::Core;
use crate::storage::NO_LEAD;
use crate::storage::tracking::Window;

/// How many words are tested at once for being all empty: a cache line of each mask.
pub(super) const STRIDE: usize = 8;

/// Under `ByKind`, up to how many words are tried before the summary is. Scattered matches are quicker to find so. A game
/// picks `Split` for whole kinds, which lie further apart.
const NEAR: usize = 4;

/// A view's terms, filters and scope, resolved to pointers for one pass.
///
/// Its unsafe methods require that the view is still borrowed, that words are below `words` and indices within them
/// and the capacity, and that a pass only moves up. To go back, start from a copy.
///
/// A debug build inlines only what runs for each entity, so that a view costs little to compile.
pub struct Join<R: Declared, Q: Query<R>, F: Filter<R>, S> {
    pub terms: <(Q, F) as Term<R>>::State,
    pub scope: S,
    pub entities: RawEntities,
    pub skips_disabled: bool,
    pub barrier: Barrier,
    /// Every match is in this many words.
    pub words: usize,
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Copy for Join<R, Q, F, S> {}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Clone for Join<R, Q, F, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> Join<R, Q, F, S> {
    /// Whether a `Sparse` component lists the candidates, so that the masks need no scan.
    pub const LED: bool = <(Q, F)>::LEAD != NO_LEAD;

    /// # Safety
    ///
    /// As for `View::new`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn new(core: *const Core<R>, window: Window, include_disabled: bool, scope: S) -> Self {
        // SAFETY: the core is live, and has no structural change; nothing writes the allocator while a view lives.
        let (terms, allocator) = unsafe { (<(Q, F)>::state(core, window), &(*core).entities) };
        let (entities, skips_disabled) = (RawEntities::of(allocator), allocator.any_disabled() && !include_disabled);
        Self { terms, scope, entities, skips_disabled, barrier: Barrier::NEW, words: allocator.words() }
    }

    #[inline(always)]
    pub fn query(&mut self) -> &mut Q::State {
        &mut self.terms.0
    }

    /// The candidates, if `LED`.
    #[inline(always)]
    pub unsafe fn leader<'a>(&self) -> &'a [u32] {
        // SAFETY: the list does not change while the view lives.
        unsafe { &*<(Q, F)>::leader(&self.terms) }
    }

    /// Whether the entity at a row of the leader matches.
    #[inline(always)]
    pub unsafe fn holds_row(&mut self, row: usize, index: usize) -> bool {
        // SAFETY: the view is borrowed; a leader lists live entities.
        unsafe {
            <(Q, F)>::follow(&mut self.terms, row);
            self.holds(index)
        }
    }

    /// The live entities of a word that have and lack the right components.
    #[inline(always)]
    unsafe fn candidates(&mut self, word: usize) -> Word {
        debug_assert!(word < self.words);
        // SAFETY: the view is borrowed, and the pass moves up within its words.
        unsafe {
            let bits = <(Q, F)>::word(&mut self.terms, word);
            if <(Q, F)>::REQUIRES { bits } else { bits & self.entities.alive.word(word) }
        }
    }

    /// The matches among the `wanted` entities of a word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn word(&mut self, word: usize, wanted: Word) -> Word {
        // SAFETY: the view is borrowed; `refine` comes last, when only the view's own entities are left.
        unsafe {
            let mut bits = wanted & self.candidates(word) & self.scope.word(word);
            if self.skips_disabled {
                cold_path();
                bits &= !self.entities.disabled.word(word);
            }
            if F::REFINES { F::refine(&mut self.terms.1, word, bits) } else { bits }
        }
    }

    /// Whether the entity that lives at `index` matches.
    #[inline(always)]
    pub unsafe fn holds(&mut self, index: usize) -> bool {
        // SAFETY: the view is borrowed, and `is_wanted` is asked only of the view's own.
        unsafe { self.owns(index) && self.is_wanted(index) }
    }

    /// Whether an entity passes the change filters. It must be the view's own.
    #[inline(always)]
    pub unsafe fn is_wanted(&mut self, index: usize) -> bool {
        // SAFETY: the view is borrowed, and the entity is its own.
        !F::REFINES || unsafe { F::refine(&mut self.terms.1, index / BITS, bit(index)) != 0 }
    }

    /// `owns` for a slot that may be free.
    #[inline(always)]
    pub unsafe fn owns_slot(&mut self, index: usize) -> bool {
        // SAFETY: the view is borrowed and the index in bounds. Only live entities have components, but under a
        // `Destroyer`, whose holder asks only of those.
        unsafe { (<(Q, F)>::REQUIRES || self.entities.alive.contains(index)) && self.owns(index) }
    }

    /// Whether a live entity matches, leaving the change filters aside.
    #[inline(always)]
    pub unsafe fn owns(&mut self, index: usize) -> bool {
        // SAFETY: the view is borrowed, and the pass moves up within its words.
        unsafe {
            if self.skips_disabled {
                cold_path();
                if self.entities.disabled.contains(index) {
                    return false;
                }
            }
            <(Q, F)>::holds(&mut self.terms, index) && self.scope.holds(index)
        }
    }

    /// The first word with a match at or above the index `from`, and those matches.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn next_word(&mut self, mut from: usize) -> Option<(usize, Word)> {
        loop {
            if Self::LED {
                // SAFETY: the view is borrowed, and the pass moves up within its words.
                let leader = unsafe { self.leader() };
                from = *leader.get(first_row(leader, from))? as usize;
            }
            let word = from / BITS;
            if word >= self.words {
                return None;
            }
            // SAFETY: the view is borrowed, and the word was just checked.
            match unsafe { self.word(word, from_bit(from)) } {
                0 if Self::LED => from = (word + 1) * BITS,
                // SAFETY: the view is borrowed, and the pass moves up within its words.
                0 => return unsafe { self.scan(word + 1) },
                bits => return Some((word, bits)),
            }
        }
    }

    /// The first word with a match from `word` on, and its matches.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn scan(&mut self, mut word: usize) -> Option<(usize, Word)> {
        while word < self.words {
            // SAFETY: the view is borrowed, and the word was just checked.
            let bits = unsafe { self.word(word, Word::MAX) };
            if bits != 0 {
                return Some((word, bits));
            }
            word += 1;
            if const { !R::Layout::BY_KIND } {
                // SAFETY: as above.
                while word.is_multiple_of(STRIDE) && word + STRIDE <= self.words && unsafe { self.lacks_stride(word) } {
                    word += STRIDE;
                }
            } else if const { Q::SPLIT.is_some() } || word.is_multiple_of(NEAR) {
                // SAFETY: the pass moves up, and masks have a summary.
                return unsafe { self.scan_summary(word) };
            }
        }
        None
    }

    /// `scan`, trying only the words in which each required component has an entity.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn scan_summary(&mut self, mut from: usize) -> Option<(usize, Word)> {
        while from < self.words {
            let block = from / BITS;
            // SAFETY: the block has a word below `words`, and each word is checked against that.
            unsafe {
                let alive = if <(Q, F)>::REQUIRES { Word::MAX } else { self.entities.alive.summary(block) };
                let mut left = from_bit(from) & alive & <(Q, F)>::summary(&self.terms, block);
                while left != 0 {
                    let word = block * BITS + left.trailing_zeros() as usize;
                    if word >= self.words {
                        return None;
                    }
                    match self.word(word, Word::MAX) {
                        0 => left &= left - 1,
                        bits => return Some((word, bits)),
                    }
                }
            }
            from = (block + 1) * BITS;
        }
        None
    }

    /// Takes the first run of neighbours from `bits`, some of the matches of `word`, and follows it into later words.
    /// It leaves `word` where the run ends, and `bits` as the matches there that come after it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn take_run(&mut self, word: &mut usize, bits: &mut Word) -> Range<usize> {
        let start = *word * BITS + bits.trailing_zeros() as usize;
        // With the bits below the run set too, the run ends at the first zero.
        let mut filled = *bits | bits.wrapping_sub(1);
        while filled == Word::MAX && *word + 1 < self.words {
            *word += 1;
            // SAFETY: the view is borrowed, and the word was just checked.
            filled = unsafe { self.word(*word, Word::MAX) };
        }
        *bits = filled & filled.wrapping_add(1);
        start..*word * BITS + filled.trailing_ones() as usize
    }

    /// Takes `word`, which is full, and the full words after it. It leaves `word` and `bits` at the next, if there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub unsafe fn take_words(&mut self, word: &mut usize, bits: &mut Word) -> Range<usize> {
        let start = *word * BITS;
        while *bits == Word::MAX {
            *word += 1;
            // SAFETY: the view is borrowed, and the word is checked.
            *bits = if *word < self.words { unsafe { self.word(*word, Word::MAX) } } else { 0 };
        }
        start..*word * BITS
    }

    /// Whether no entity in `STRIDE` words has the right components.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn lacks_stride(&self, first: usize) -> bool {
        // A copy, since the pass may come back to these words.
        let (mut probe, mut any) = (*self, 0);
        for offset in 0..STRIDE {
            // SAFETY: the view is borrowed, and the pass moves up within its words.
            any |= unsafe { probe.candidates(first + offset) };
        }
        any == 0
    }

    /// The number of matches from the index `from` up to the word `end`, found without yielding any.
    #[inline]
    pub unsafe fn count(mut self, mut from: usize, end: usize) -> usize {
        self.words = self.words.min(end);
        let mut count = 0;
        // SAFETY: the view is borrowed, and the pass moves up within its words.
        while let Some((word, bits)) = unsafe { self.next_word(from) } {
            count += bits.count_ones() as usize;
            from = (word + 1) * BITS;
        }
        count
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    /// The first word with a match at or above the index `from`, and those matches.
    #[inline(always)]
    pub(super) fn next_word(&self, from: usize) -> Option<(usize, Word)> {
        // SAFETY: the view is borrowed, and the join is fresh.
        unsafe { self.join().next_word(from) }
    }

    /// The number of matches. It reads only presence bits, and marks nothing as changed.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Ammo(5),), (Ammo(2),)]);
    /// assert_eq!(world.view::<&Ammo>().count(), 2);
    /// ```
    #[inline]
    pub fn count(&self) -> usize {
        profile!(self.count_pass(crate::state::Pass::Count));
        // SAFETY: the view is borrowed, and the join is fresh.
        unsafe { self.join().count(0, usize::MAX) }
    }

    /// Whether nothing matches.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(5),));
    /// assert!(world.view::<(&Ammo, &Health)>().is_empty());
    /// ```
    #[inline]
    pub fn is_empty(&self) -> bool {
        profile!(self.count_pass(crate::state::Pass::Count));
        self.next_word(0).is_none()
    }
}

/// The first row of a leader whose index is at least `from`.
#[inline(always)]
pub fn first_row(leader: &[u32], from: usize) -> usize {
    match leader {
        _ if from == 0 => 0,
        [.., last] if (*last as usize) < from => leader.len(),
        _ => leader.partition_point(|&index| (index as usize) < from),
    }
}
