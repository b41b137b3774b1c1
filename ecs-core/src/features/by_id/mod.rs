//! Items by their ids, for access by name. An id of the wrong sort, or an index out of range, is a panic.

#![forbid(unsafe_code)]

mod links;
mod values;

pub use links::NamedLinks;
pub use values::{compare, deserialize, serialize};

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::mask::Word;
use crate::declare::Declared;
use crate::state::stores::column;
use crate::state::{core_mut, core_of};

/// The index of a live entity.
pub fn index_of<R: Declared>(registry: &R, entity: Entity) -> Result<usize, Error> {
    core_of(registry).live(entity)
}

/// The entity that lives at `index`, if any does.
pub fn entity_at<R: Declared>(registry: &R, index: usize) -> Option<Entity> {
    let entities = &core_of(registry).entities;
    entities.parts().1.contains(index).then(|| entities.entity_at(index))
}

/// The mask of the live entities, as far as there are any.
pub fn alive<R: Declared>(registry: &R) -> &[Word] {
    let entities = &core_of(registry).entities;
    &entities.parts().1.words()[..entities.words()]
}

/// The entities that have a tag.
#[cfg(feature = "alloc")]
pub fn members<'w, R: Declared>(registry: &'w R, tag: crate::base::tag::Tag<'_>) -> &'w [crate::base::mask::MaskWord] {
    core_of(registry).side.tags.members(tag).blocks()
}

/// A function from a word to its entities that have a component.
pub fn holders<R: Declared>(registry: &R, id: usize) -> impl Fn(usize) -> Word {
    let column = column::<R>(id);
    move |word| column.holders(core_of(registry), word)
}

/// Drops a component of a live entity.
pub fn discard<R: Declared>(registry: &mut R, id: usize, entity: Entity) -> Result<(), Error> {
    index_of(registry, entity).map(|index| column(id).discard(core_mut(registry), index, true))
}
