//! What each use of a registry adds to the counters.

use super::Core;
use crate::base::entity::{Entity, Kind};
use crate::base::mask::{BITS, Word};
use crate::declare::access::Access;
use crate::declare::{ComponentOf, Counter, Declared, Usage};

impl<R: Declared> Core<R> {
    /// A lookup, which wants the value if `lends` and else only to know whether there is one.
    pub(crate) fn count_lookup<T: ComponentOf<R>>(&self, entity: Entity, lends: bool) {
        if let Some(index) = self.entities.index_of(entity) {
            let usage = &self.usages[T::ID];
            (if lends && self.holds::<T>(index) { &usage.gets } else { &usage.checks }).add(1);
        }
    }

    pub(crate) fn count_spawn(&mut self, index: usize, kind: Kind<R::Layout>) {
        self.entities.kind_hashes[index] = (kind.hash() >> 8) as u8;
    }

    /// A value that is about to be put at `index`. Writing over another costs what a lookup does.
    pub(crate) fn count_replace<T: ComponentOf<R>>(&self, index: usize) {
        self.usages[T::ID].gets.add(self.holds::<T>(index).into());
    }

    pub(crate) fn count_add<T: ComponentOf<R>>(&mut self, index: usize) {
        self.usages[T::ID].add(index);
    }

    /// A removal that is about to be tried.
    pub(crate) fn count_remove<T: ComponentOf<R>>(&mut self, index: usize) {
        if self.holds::<T>(index) { self.usages[T::ID].remove() } else { self.usages[T::ID].checks.add(1) }
    }

    /// A storage that is about to be emptied: by the game if `removes`, else to be overwritten.
    pub(crate) fn count_emptying<T: ComponentOf<R>>(&mut self, removes: bool) {
        let usage = &mut self.usages[T::ID];
        usage.cleared += if removes { usage.held as u64 } else { 0 };
        usage.hold(0, 0);
    }

    /// A copy counts for both sides, since a game sees only the source of a snapshot and the target of a restore.
    pub(crate) fn count_copy<T: ComponentOf<R>>(&mut self, source: &Self) {
        self.usages[T::ID].hold_as(&source.usages[T::ID]);
        for usage in [&self.usages[T::ID], &source.usages[T::ID]] {
            usage.copied_words.add(source.entities.words());
            usage.copied.add(usage.held);
        }
    }

    /// Takes back what a snapshot of this registry, or a restore of it, has just counted.
    #[cfg(feature = "serde")]
    pub(crate) fn uncount_copy(&self) {
        for (usage, _) in self.usages.iter().zip(R::DECLARATION.items).filter(|(_, item)| !item.transient) {
            usage.copied_words.take_back(self.entities.words());
            usage.copied.take_back(usage.held);
        }
    }

    /// Takes over the counts of the registry that this one, just loaded, is about to replace.
    #[cfg(feature = "serde")]
    pub(crate) fn count_load(&mut self, replaced: &mut Self) {
        for word in 0..self.entities.words() {
            crate::base::mask::ones(word, self.entities.alive_in(word))
                .for_each(|index| self.count_spawn(index, self.kind_at(index)));
        }
        core::mem::swap(&mut self.usages, &mut replaced.usages);
        self.usages.iter_mut().zip(&*replaced.usages).for_each(|(usage, loaded)| usage.hold_as(loaded));
    }

    pub(crate) fn count_slice<T: ComponentOf<R>>(&self) {
        self.usages[T::ID].slices.add(1);
    }
}

/// What a pass over a view does with its matches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Lend,
    LendPairs,
    Count,
}

/// A view's matches, tallied a word at a time before a pass, so that its loop is the same with the feature or without.
#[derive(Default)]
pub struct Census {
    broken_words: usize,
    run_matches: usize,
    loose_matches: usize,
    /// The loose matches that `ByKind` would put in long runs.
    pub sortable_matches: usize,
    /// The steps that a pass takes to skip every word.
    pub strides: usize,
}

impl Census {
    /// Takes in the matches of a word that has some.
    pub fn tally(&mut self, bits: Word) {
        if bits == Word::MAX {
            self.run_matches += BITS;
        } else {
            self.broken_words += 1;
            self.loose_matches += bits.count_ones() as usize;
        }
    }

    /// Counts a pass over `words` words of a registry of `entities`, for each component that the view names.
    pub fn count_pass(&self, usages: &[Usage], access: &Access, pass: Pass, words: usize, entities: usize) {
        let matches = self.run_matches + self.loose_matches;
        let repeats = if pass == Pass::LendPairs { matches.saturating_sub(1) } else { 1 };
        let lends = |id| pass != Pass::Count && access.reads(id);
        let columns = access.named().filter(|&id| lends(id)).count();
        for id in access.named().filter(|&id| id < usages.len()) {
            let usage = &usages[id];
            let add = |counter: &Counter, amount: usize| counter.add(amount.saturating_mul(repeats));
            if access.requires(id) {
                add(&usage.passes, 1);
                add(&usage.strides, self.strides);
                add(&usage.broken_words, self.broken_words);
                add(&usage.run_matches, self.run_matches);
                add(&usage.loose_matches, self.loose_matches);
                add(&usage.sortable_matches, self.sortable_matches);
                add(&usage.joined, matches.saturating_mul(columns - usize::from(lends(id))));
                add(&usage.skipped, usage.held.saturating_sub(matches));
                if lends(id) {
                    add(&usage.run_visits, self.run_matches);
                    add(&usage.loose_visits, self.loose_matches);
                }
            } else if access.excludes(id) {
                add(&usage.excluding_words, words);
                add(&usage.excluded, usage.held);
            } else if lends(id) {
                // An optional term. The matches are taken to have it as often as any entity does.
                add(&usage.sought, matches);
                add(&usage.found, (matches as u64 * usage.held as u64 / entities.max(1) as u64) as usize);
            }
        }
    }

    /// Counts a lookup through a view, which gave an item if `lent`.
    pub fn count_lookup(usages: &[Usage], access: &Access, lent: bool) {
        for id in access.named().filter(|&id| id < usages.len()) {
            (if lent && access.reads(id) { &usages[id].gets } else { &usages[id].checks }).add(1);
        }
    }
}
