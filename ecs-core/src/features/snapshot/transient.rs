//! Carrying transient components across a restore.

use crate::base::mask::ones;
use crate::declare::{Cause, ComponentOf, Declared, ItemVisitor};
use crate::state::Core;
use crate::storage::tracking::Tracker;

const fn is_transient<R: Declared, T: ComponentOf<R>>() -> bool {
    R::DECLARATION.items[T::ID].transient
}

/// Rewinds the logs of transient removals with their readers, who then hear of the values that the restore drops.
pub struct RewindingLogs<'a, R: Declared> {
    pub target: &'a mut Core<R>,
    pub source: &'a Core<R>,
}

impl<R: Declared> ItemVisitor<R> for RewindingLogs<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { is_transient::<R, T>() } {
            self.target.column_mut::<T>().tracker.copy_from(&self.source.column::<T>().tracker, 0);
        }
    }
}

/// Drops every component of the target, except transient ones on entities that are also alive in the source.
pub struct Clearing<'a, R: Declared> {
    pub target: &'a mut Core<R>,
    pub source: &'a Core<R>,
}

impl<R: Declared> ItemVisitor<R> for Clearing<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if !const { is_transient::<R, T>() } {
            return self.target.remove_all::<T, false>();
        }
        for word in 0..self.target.entities.words() {
            for index in ones(word, self.target.holders::<T>(word)) {
                if self.source.entities.index_of(self.target.entities.entity_at(index)).is_none() {
                    self.target.detach_for::<T>(index, Cause::Rewind);
                }
            }
        }
    }
}

/// Makes the transient components that stayed known to the entities and the clock that were copied in.
pub struct KeepingTransient<'a, R: Declared>(pub &'a mut Core<R>);

impl<R: Declared> ItemVisitor<R> for KeepingTransient<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if !const { is_transient::<R, T>() } {
            return;
        }
        let now = self.0.clock.now();
        for word in 0..self.0.entities.words() {
            for index in ones(word, self.0.holders::<T>(word)) {
                self.0.entities.join_bands(index, Core::<R>::band_of::<T>());
                self.0.column_mut::<T>().tracker.rewind(index, now);
            }
        }
    }
}
