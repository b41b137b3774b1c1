//! Destroying entities and emptying columns.
//!
//! A slot is freed only after its components are gone. If a destructor panics, the entity is still alive with the
//! components that it had left, so no later entity inherits them.

use super::{Command, CommandQueue, Core};
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::mask::{BITS, Word, bit, ones};
use crate::base::memory::Layout;
use crate::base::strategy::{StrategyName, Variety, slots};
use crate::declare::{ComponentOf, Declared};

/// Whether removing a value may move so many others that destroying uses `Storage::lift` and `Storage::sweep`.
const fn lifts(strategy: StrategyName, capacity: usize) -> bool {
    const HANDFUL: usize = 64;
    matches!(strategy.kind, Variety::Sparse) && slots(strategy, capacity) > HANDFUL
}

/// Destroys any number of entities, and closes up each long `Sparse` list once, when it drops. It must drop.
///
/// Until then such a list still names the entities that were destroyed, though their values are gone.
pub struct Destroyer<'a, R: Declared>(&'a mut Core<R>);

impl<'a, R: Declared> Destroyer<'a, R> {
    /// Whether the registry has such a list.
    pub const LIFTS: bool = {
        let (mut any, mut strategies) = (false, R::DECLARATION.strategies);
        while let [one, rest @ ..] = strategies {
            (any, strategies) = (any || lifts(*one, R::Layout::CAPACITY), rest);
        }
        any
    };

    /// Whether the column of `T` is one.
    const fn lifts<T: ComponentOf<R>>() -> bool {
        lifts(R::DECLARATION.strategies[T::ID], R::Layout::CAPACITY)
    }

    #[inline(always)]
    pub fn new(core: &'a mut Core<R>) -> Self {
        Self(core)
    }

    /// # Safety
    ///
    /// The caller uses only the values of live entities, and adds and removes nothing.
    #[inline(always)]
    pub unsafe fn core(&mut self) -> &mut Core<R> {
        self.0
    }

    /// Destroys the entity that lives at `index`, after those that depend on it.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn destroy_at(&mut self, index: usize) {
        let mut from = index;
        while const { !R::DECLARATION.relations.is_empty() }
            && let Some((dependent, above)) = self.0.side.links.deepest_source(index, from)
        {
            self.destroy_alone(dependent);
            from = above;
        }
        self.destroy_alone(index);
    }

    #[inline]
    fn destroy_alone(&mut self, index: usize) {
        // One check here lets the compiler drop those of every column.
        assert!(index < R::Layout::CAPACITY && (!Self::LIFTS || self.0.entities.is_alive(index)));
        let (bands, core) = (self.0.entities.bands(index), &mut *self.0);
        each_component!(
            #[inline(always)]
            |core: &mut Core<R>, index: usize, bands: u32| if bands & Core::<R>::band_of::<T>() != 0 {
                if const { !Destroyer::<R>::lifts::<T>() } {
                    core.discard::<T>(index);
                } else {
                    // SAFETY: the entity is alive, so was not lifted before, and dies or unwinds before the next use.
                    unsafe { core.lift::<T>(index) };
                }
            }
        );
        self.0.side.forget(index);
        self.0.release(index);
    }

    /// Destroys live entities that `can_destroy_together`, given as words and their bits, with one write to each mask.
    #[inline(never)]
    pub fn destroy_words(&mut self, words: &[(usize, Word)]) {
        words.iter().for_each(|&(word, bits)| Self::destroy_word(self.0, word, bits));
    }

    #[inline(always)]
    fn destroy_word(core: &mut Core<R>, word: usize, bits: Word) {
        assert!(word < R::Layout::WORDS && (!Self::LIFTS || bits & !core.entities.alive_in(word) == 0));
        let bands = ones(word, bits).map(|index| core.entities.bands(index));
        let bands = if R::Layout::WIDE { bands.fold(0, |all, bands| all | bands) } else { u32::MAX };
        each_component!(
            #[inline(always)]
            |core: &mut Core<R>, word: usize, bits: Word, bands: u32| if bands & Core::<R>::band_of::<T>() != 0 {
                if const { !Destroyer::<R>::lifts::<T>() || Core::<R>::is_observed::<T>() } {
                    core.discard_word::<T>(word, bits);
                } else {
                    // SAFETY: the entities are alive, so were not lifted before, and die with no user code run.
                    ones(word, bits & core.holders::<T>(word)).for_each(|index| unsafe { core.lift::<T>(index) });
                }
            }
        );
        ones(word, bits).for_each(|index| core.side.forget(index));
        let reusable = core.entities.release_word(word, bits);
        core.vacancies.free_word(word, reusable);
    }
}

impl<R: Declared> Drop for Destroyer<'_, R> {
    #[inline(always)]
    fn drop(&mut self) {
        if const { Self::LIFTS } {
            let core = &mut *self.0;
            each_component!(|core: &mut Core<R>| if const { Destroyer::<R>::lifts::<T>() } {
                core.sweep::<T>();
            });
        }
    }
}

/// The command that destroys an entity. It takes the like commands after it along.
#[derive(Clone, Copy)]
pub struct Destroy(pub Entity);

impl<R: Declared> Command<R> for Destroy {
    #[inline]
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        let mut destroyer = Destroyer::new(core);
        self.destroy_run(&mut destroyer);
        while Destroyer::<R>::LIFTS
            && let Some(next) = CommandQueue::take_next(destroyer.0, |_, next: Self| Some(next))
        {
            next.destroy_run(&mut destroyer);
        }
        Ok(())
    }
}

impl Destroy {
    /// A loop over a view queues its destroys in ascending index, so the next ones may go with this.
    #[inline(always)]
    fn destroy_run<R: Declared>(self, destroyer: &mut Destroyer<'_, R>) {
        let core = &mut *destroyer.0;
        let Some(mut last) = core.entities.index_of(self.0) else { return };
        let (word, mut bits) = (last / BITS, bit(last));
        if !core.can_destroy_together(word, bits) {
            return destroyer.destroy_at(last);
        }
        while let Some(next) = CommandQueue::take_next(core, |core, Self(entity)| {
            let goes =
                |&index: &usize| index > last && index / BITS == word && core.can_destroy_together(word, bit(index));
            core.entities.index_of(entity).filter(goes)
        }) {
            (last, bits) = (next, bits | bit(next));
        }
        destroyer.destroy_words(&[(word, bits)]);
    }
}

impl<R: Declared> Core<R> {
    #[inline(always)]
    pub(crate) fn destroy(&mut self, entity: Entity) -> bool {
        let Some(index) = self.entities.index_of(entity) else { return false };
        Destroyer(self).destroy_at(index);
        true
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

    /// Ends a live entity that has nothing left.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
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
