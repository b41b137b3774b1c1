//! The game's own values in a save, one at a time, so that a save can be compared with what it loads as.

use serde::{Serialize, Serializer};

use super::bookkeeping::held;
use super::values::{Column, Event, Saved, indices};
use crate::declare::Declared;
use crate::features::save::bookkeeping::event_queue;
use crate::features::save::error::Place;
use crate::features::save::{SavesContents, SavesEvents};
use crate::state::{Core, core_of};

/// A component of one entity, a resource, or an event.
pub struct SavedValue<'a, R: Declared> {
    core: &'a Core<R>,
    id: usize,
    /// The index of the entity, or the position of the event.
    at: u64,
}

/// Shows `visit` each value, in the order written, until it fails.
pub fn each_saved<R: SavesContents, E>(
    registry: &R,
    mut visit: impl FnMut(&SavedValue<'_, R>) -> Result<(), E>,
) -> Result<(), E> {
    let (core, declaration) = (core_of(registry), &R::DECLARATION);
    let mut visit = |id, at| visit(&SavedValue { core, id, at });
    for column in Column::all(core) {
        for index in indices(column.words()) {
            visit(column.id(), index as u64)?;
        }
    }
    for id in declaration.saved(declaration.resources()) {
        visit(id, 0)?;
    }
    for id in declaration.saved(declaration.events()) {
        for (position, _) in held((event_queue::<R>(id).get)(core).positions()) {
            visit(id, position)?;
        }
    }
    Ok(())
}

impl<R: Declared> SavedValue<'_, R> {
    /// Which value it is, for an error.
    pub fn place(&self) -> Place {
        let is_component = R::DECLARATION.components().contains(&self.id);
        let entity = is_component.then(|| self.core.entities.entity_at(self.at as usize));
        Place { entity, ..Place::named(R::DECLARATION.items[self.id].name) }
    }
}

impl<R: SavesContents + SavesEvents> Serialize for SavedValue<'_, R> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { core, id, at } = *self;
        match R::DECLARATION.events().contains(&id) {
            true => Event { core, id, position: at }.serialize(serializer),
            false => Saved::component(core, id, at as usize).serialize(serializer),
        }
    }
}
