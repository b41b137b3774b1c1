//! One value by name: an entity's component, or with no entity a resource.

use core::convert::Infallible;

use ecs_core::tools::{BITS, bit, by_id};
use serde::{Deserializer, Serializer};

use super::{NameError, Sort};
use crate::{Entity, Loadable, Registry, Saveable};

/// The id and full name of an item that has a serde form.
fn serde_item<R: Registry, E>(sort: Sort, name: &str) -> Result<(usize, &'static str), NameError<E>> {
    let id = sort.id::<R>(name)?;
    let item = &R::DECLARATION.items[id];
    if item.transient { Err(NameError::Transient { name: item.name }) } else { Ok((id, item.name)) }
}

fn sort_of(entity: Option<Entity>) -> Sort {
    if entity.is_some() { Sort::Component } else { Sort::Resource }
}

fn holds<R: Registry>(registry: &R, id: usize, index: usize) -> bool {
    by_id::holders(registry, id)(index / BITS) & bit(index) != 0
}

pub fn serialize<R: Saveable, S: Serializer>(
    registry: &R,
    entity: Option<Entity>,
    name: &str,
    to: S,
) -> Result<S::Ok, NameError<S::Error>> {
    let (id, name) = serde_item::<R, _>(sort_of(entity), name)?;
    let index = entity.map(|entity| by_id::index_of(registry, entity)).transpose()?;
    if let Some((entity, index)) = entity.zip(index)
        && !holds(registry, id, index)
    {
        return Err(NameError::Missing { entity, name });
    }
    by_id::serialize(registry, id, index, to).map_err(|error| NameError::Value { name, error })
}

pub fn deserialize<'de, R: Loadable, D: Deserializer<'de>>(
    registry: &mut R,
    entity: Option<Entity>,
    name: &str,
    from: D,
) -> Result<(), NameError<D::Error>> {
    let (id, name) = serde_item::<R, _>(sort_of(entity), name)?;
    entity.map(|entity| by_id::index_of(registry, entity)).transpose()?;
    let stored = by_id::deserialize(Some(registry), id, entity.unwrap_or(Entity::DANGLING), from);
    Ok(stored.map_err(|error| NameError::Value { name, error })??)
}

/// Reads a value, and drops it.
pub fn check<'de, R: Loadable, D: Deserializer<'de>>(
    sort: Sort,
    name: &str,
    from: D,
) -> Result<(), NameError<D::Error>> {
    let (id, name) = serde_item::<R, _>(sort, name)?;
    Ok(by_id::deserialize::<R, D>(None, id, Entity::DANGLING, from)
        .map_err(|error| NameError::Value { name, error })??)
}

pub fn compare<'de, R: Loadable, D: Deserializer<'de>>(
    registry: &R,
    entity: Option<Entity>,
    name: &str,
    from: D,
) -> Result<Option<bool>, NameError<D::Error>> {
    let (id, name) = serde_item::<R, _>(sort_of(entity), name)?;
    let index = entity.map_or(Ok(0), |entity| by_id::index_of(registry, entity))?;
    by_id::compare(registry, id, index, from).map_err(|error| NameError::Value { name, error })
}

/// Drops a component, transient or not, and returns whether the entity had it.
pub fn strip<R: Registry>(registry: &mut R, entity: Entity, name: &str) -> Result<bool, NameError<Infallible>> {
    let id = Sort::Component.id::<R>(name)?;
    let had = holds(registry, id, by_id::index_of(registry, entity)?);
    by_id::discard(registry, id, entity)?;
    Ok(had)
}
