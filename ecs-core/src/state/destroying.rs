//! Destroying entities and emptying columns.
//!
//! A slot is freed only after its components are gone. If a destructor panics, the entity is still alive with the
//! components that it had left, so no later entity inherits them.

use core::mem::needs_drop;

use super::Core;
use crate::base::entity::Entity;
use crate::base::memory::Layout;
use crate::declare::{ComponentOf, ComponentVisitor, Declared, SideState};
use crate::storage::Storage;
use crate::storage::tracking::Tracker;

impl<R: Declared> Core<R> {
    #[inline(always)]
    pub(crate) fn destroy(&mut self, entity: Entity) -> bool {
        let Some(index) = self.entities.index_of(entity) else { return false };
        self.destroy_at(index);
        true
    }

    /// Destroys the entity that lives at `index`.
    #[inline]
    pub(crate) fn destroy_at(&mut self, index: usize) {
        // One check here lets the compiler drop those of every column.
        assert!(index < R::Layout::CAPACITY);
        R::visit_components(&mut Discarding { groups: self.entities.groups(index), core: self, index });
        self.side.forget(index);
        self.entities.release(index);
    }

    pub(crate) fn clear(&mut self) {
        R::visit_components(&mut Emptying::<R, true>(self));
        self.side.clear(self.entities.words());
        self.entities.release_all();
    }

    /// Drops every component without recording removals, for a registry about to be dropped or overwritten.
    pub(crate) fn drop_components(&mut self) {
        R::visit_components(&mut Emptying::<R, false>(self));
    }

    /// Drops every `T` in ascending index, and if `RECORD`, records the removals.
    pub(crate) fn remove_all<T: ComponentOf<R>, const RECORD: bool>(&mut self) {
        profile!(self.count_emptying::<T>(RECORD));
        let (column, entities) = self.split::<T>();
        if !(needs_drop::<T>() || RECORD && T::Tracker::TRACKS) {
            // SAFETY: only live entities have components, and the allocator's words cover them.
            return unsafe { column.storage.reset(entities.words()) };
        }
        let take = |index, _value| {
            if RECORD {
                column.tracker.record_removed(entities.entity_at(index));
            }
        };
        // SAFETY: the allocator's words are within the layout's.
        unsafe { column.storage.drain(entities.words(), take) };
    }
}

struct Discarding<'a, R: Declared> {
    core: &'a mut Core<R>,
    index: usize,
    groups: u32,
}

impl<R: Declared> ComponentVisitor<R> for Discarding<'_, R> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        if self.groups & Core::<R>::group_of::<T>() != 0 {
            self.core.discard::<T>(self.index);
        }
    }
}

struct Emptying<'a, R: Declared, const RECORD: bool>(&'a mut Core<R>);

impl<R: Declared, const RECORD: bool> ComponentVisitor<R> for Emptying<'_, R, RECORD> {
    fn component<T: ComponentOf<R>>(&mut self) {
        self.0.remove_all::<T, RECORD>();
    }
}
