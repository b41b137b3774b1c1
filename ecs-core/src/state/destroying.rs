//! Destroying entities and emptying columns.
//!
//! A slot is freed only after its components are gone. If a destructor panics, the entity is still alive with the
//! components that it had left, so no later entity inherits them.

use super::Core;
use crate::base::entity::Entity;
use crate::base::mask::{Word, ones};
use crate::base::memory::Layout;
use crate::declare::Declared;

impl<R: Declared> Core<R> {
    #[inline(always)]
    pub(crate) fn destroy(&mut self, entity: Entity) -> bool {
        let Some(index) = self.entities.index_of(entity) else { return false };
        self.destroy_at(index);
        true
    }

    /// Destroys the entity that lives at `index`, after those that depend on it.
    #[inline(always)]
    pub(crate) fn destroy_at(&mut self, index: usize) {
        let mut from = index;
        while let Some((dependent, above)) = self.side.links.deepest_source(index, from) {
            self.destroy_alone(dependent);
            from = above;
        }
        self.destroy_alone(index);
    }

    #[inline]
    fn destroy_alone(&mut self, index: usize) {
        // One check here lets the compiler drop those of every column.
        assert!(index < R::Layout::CAPACITY);
        let (bands, core) = (self.entities.bands(index), &mut *self);
        each_component!(
            #[inline(always)]
            |core: &mut Core<R>, index: usize, bands: u32| {
                if bands & Core::<R>::band_of::<T>() != 0 {
                    core.discard::<T>(index);
                }
            }
        );
        self.side.forget(index);
        self.release(index);
    }

    /// Whether destroying any of these entities of a word runs none of the user's code, and touches no other entity. It
    /// then makes no difference when they go.
    #[inline(always)]
    pub(crate) fn can_destroy_together(&self, word: usize, bits: Word) -> bool {
        let targets = self.side.links.all().iter().fold(0, |targets, table| targets | table.targeted.words()[word]);
        let (core, observed) = (self, &mut { targets });
        each_component!(
            #[inline(always)]
            |core: &Core<R>, word: usize, observed: &mut Word| if const { Core::<R>::is_observed::<T>() } {
                *observed |= core.holders::<T>(word);
            }
        );
        *observed & bits == 0
    }

    /// Destroys live entities that `can_destroy_together`, given as words and their bits, with one write to each mask.
    #[inline(never)]
    pub(crate) fn destroy_words(&mut self, words: &[(usize, Word)]) {
        words.iter().for_each(|&(word, bits)| self.destroy_word(word, bits));
    }

    #[inline(always)]
    fn destroy_word(&mut self, word: usize, bits: Word) {
        assert!(word < R::Layout::WORDS);
        let bands = ones(word, bits).map(|index| self.entities.bands(index));
        let bands = if R::Layout::WIDE { bands.fold(0, |all, bands| all | bands) } else { u32::MAX };
        let core = &mut *self;
        each_component!(
            #[inline(always)]
            |core: &mut Core<R>, word: usize, bits: Word, bands: u32| if bands & Core::<R>::band_of::<T>() != 0 {
                core.discard_word::<T>(word, bits);
            }
        );
        ones(word, bits).for_each(|index| self.side.forget(index));
        let reusable = self.entities.release_word(word, bits);
        self.vacancies.free_word(word, reusable);
    }

    /// Ends a live entity that has nothing left.
    #[inline(always)]
    pub(crate) fn release(&mut self, index: usize) {
        if self.entities.release(index) {
            self.vacancies.free(index);
        }
    }

    pub(crate) fn clear(&mut self) {
        let core = &mut *self;
        each_component!(|core: &mut Core<R>| core.remove_all::<T, true>());
        self.side.clear(self.entities.words());
        self.vacancies.free_all(&self.entities);
        self.entities.release_all();
        self.vacancies.settle(&self.entities);
    }

    /// Drops every component without recording removals, for a registry about to be dropped or overwritten.
    pub(crate) fn drop_components(&mut self) {
        let core = self;
        each_component!(|core: &mut Core<R>| core.remove_all::<T, false>());
    }
}
