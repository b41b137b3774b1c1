//! Destroying entities and emptying columns.
//!
//! A slot is freed only after its components are gone. If a destructor panics, the entity is still alive with the
//! components that it had left, so no later entity inherits them.

use super::Core;
use crate::base::entity::Entity;
use crate::base::memory::Layout;
use crate::declare::{ComponentOf, Declared, ItemVisitor, SideState};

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
        while let Some((dependent, above)) = self.side.dependent(index, from) {
            self.destroy_alone(dependent);
            from = above;
        }
        self.destroy_alone(index);
    }

    #[inline]
    fn destroy_alone(&mut self, index: usize) {
        // One check here lets the compiler drop those of every column.
        assert!(index < R::Layout::CAPACITY);
        R::visit_components(&mut Discarding { bands: self.entities.bands(index), core: self, index });
        self.side.forget(index);
        self.release(index);
    }

    /// Ends a live entity that has nothing left.
    #[inline(always)]
    pub(crate) fn release(&mut self, index: usize) {
        if self.entities.release(index) {
            self.vacancies.free(index);
        }
    }

    pub(crate) fn clear(&mut self) {
        R::visit_components(&mut Emptying::<R, true>(self));
        self.side.clear(self.entities.words());
        self.vacancies.free_all(&self.entities);
        self.entities.release_all();
        self.vacancies.settle(&self.entities);
    }

    /// Drops every component without recording removals, for a registry about to be dropped or overwritten.
    pub(crate) fn drop_components(&mut self) {
        R::visit_components(&mut Emptying::<R, false>(self));
    }
}

struct Discarding<'a, R: Declared> {
    core: &'a mut Core<R>,
    index: usize,
    bands: u32,
}

impl<R: Declared> ItemVisitor<R> for Discarding<'_, R> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        if self.bands & Core::<R>::band_of::<T>() != 0 {
            self.core.discard::<T>(self.index);
        }
    }
}

struct Emptying<'a, R: Declared, const RECORD: bool>(&'a mut Core<R>);

impl<R: Declared, const RECORD: bool> ItemVisitor<R> for Emptying<'_, R, RECORD> {
    fn component<T: ComponentOf<R>>(&mut self) {
        self.0.remove_all::<T, RECORD>();
    }
}
