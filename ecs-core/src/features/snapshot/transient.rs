//! Carrying transient components across a restore.

use crate::base::mask::ones;
use crate::declare::{ComponentOf, ComponentVisitor, Declared};
use crate::state::Core;
use crate::storage::tracking::Tracker;

const fn is_transient<R: Declared, T: ComponentOf<R>>() -> bool {
    R::DECLARATION.items[T::ID].transient
}

/// Drops every component of the target, except transient ones on entities that are also alive in the source.
pub struct Clearing<'a, R: Declared> {
    pub target: &'a mut Core<R>,
    pub source: &'a Core<R>,
}

impl<R: Declared> ComponentVisitor<R> for Clearing<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if !const { is_transient::<R, T>() } {
            return self.target.remove_all::<T, false>();
        }
        // The log of removals rewinds with its readers, who then hear of the values dropped here.
        self.target.column_mut::<T>().tracker.copy_from(&self.source.column::<T>().tracker, 0);
        for word in 0..self.target.entities.words() {
            for index in ones(word, self.target.holders::<T>(word)) {
                if self.source.entities.index_of(self.target.entities.entity_at(index)).is_none() {
                    self.target.discard::<T>(index);
                }
            }
        }
    }
}

/// Makes the transient components that stayed known to the entities and the clock that were copied in.
pub struct Rejoining<'a, R: Declared>(pub &'a mut Core<R>);

impl<R: Declared> ComponentVisitor<R> for Rejoining<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if !const { is_transient::<R, T>() } {
            return;
        }
        let now = self.0.clock.now();
        for word in 0..self.0.entities.words() {
            for index in ones(word, self.0.holders::<T>(word)) {
                self.0.entities.join_groups(index, Core::<R>::group_of::<T>());
                self.0.column_mut::<T>().tracker.rewind(index, now);
            }
        }
    }
}
