//! One value by name: an entity's component, or with no entity a resource.

use core::convert::Infallible;
use core::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize, Serializer};

use super::{NameError, Sort};
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::mask::{BITS, bit};
use crate::declare::{ComponentOf, Declared, ResourceOf};
use crate::features::save::{Loading, LoadsContents, Saved, SavesContents, SerdeVisitor, visit};
use crate::state::Core;
use crate::state::stores::column;

/// The id and full name of an item that has a serde form.
fn serde_item<R: Declared, E>(sort: Sort, name: &str) -> Result<(usize, &'static str), NameError<E>> {
    let id = sort.id::<R>(name)?;
    let item = &R::DECLARATION.items[id];
    if item.transient { Err(NameError::Transient { name: item.name }) } else { Ok((id, item.name)) }
}

fn sort_of(entity: Option<Entity>) -> Sort {
    if entity.is_some() { Sort::Component } else { Sort::Resource }
}

pub fn serialize<R: SavesContents, S: Serializer>(
    core: &Core<R>,
    entity: Option<Entity>,
    name: &str,
    to: S,
) -> Result<S::Ok, NameError<S::Error>> {
    let (id, name) = serde_item::<R, _>(sort_of(entity), name)?;
    let value = match entity {
        None => Saved::resource(core, id),
        Some(entity) => {
            let index = core.live(entity)?;
            if !holds(core, id, index) {
                return Err(NameError::Missing { entity, name });
            }
            Saved::component(core, id, index)
        }
    };
    value.serialize(to).map_err(|error| NameError::Value { name, error })
}

pub fn deserialize<'de, R: LoadsContents, D: Deserializer<'de>>(
    core: &mut Core<R>,
    entity: Option<Entity>,
    name: &str,
    from: D,
) -> Result<(), NameError<D::Error>> {
    let (id, name) = serde_item::<R, _>(sort_of(entity), name)?;
    entity.map(|entity| core.live(entity)).transpose()?;
    let reading = Reading { core: Some(core), entity: entity.unwrap_or(Entity::DANGLING), from, input: PhantomData };
    Ok(visit::<Loading<true>, R, _>(id, reading).map_err(|error| NameError::Value { name, error })??)
}

/// Reads a value, and drops it.
pub fn check<'de, R: LoadsContents, D: Deserializer<'de>>(
    sort: Sort,
    name: &str,
    from: D,
) -> Result<(), NameError<D::Error>> {
    let (id, name) = serde_item::<R, _>(sort, name)?;
    let reading = Reading { core: None, entity: Entity::DANGLING, from, input: PhantomData };
    Ok(visit::<Loading<true>, R, _>(id, reading).map_err(|error| NameError::Value { name, error })??)
}

/// Reads a whole value before it stores it, if it has a registry to store it in.
struct Reading<'a, 'de, R: Declared, D> {
    core: Option<&'a mut Core<R>>,
    entity: Entity,
    from: D,
    input: PhantomData<&'de ()>,
}

impl<'de, R: Declared, D: Deserializer<'de>> SerdeVisitor<R> for Reading<'_, 'de, R, D> {
    type Output = Result<Result<(), Error>, D::Error>;

    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Self::Output {
        let value = T::deserialize(self.from)?;
        let Some(core) = self.core else { return Ok(Ok(())) };
        Ok(core.add(self.entity, value).map(drop).map_err(Error::from))
    }

    fn loaded_resource<T: ResourceOf<R> + DeserializeOwned>(self) -> Self::Output {
        let value = T::deserialize(self.from)?;
        if let Some(core) = self.core {
            *core.slot_mut::<T>().get_mut() = value;
        }
        Ok(Ok(()))
    }
}

/// Drops a component, transient or not, and returns whether the entity had it.
pub fn strip<R: Declared>(core: &mut Core<R>, entity: Entity, name: &str) -> Result<bool, NameError<Infallible>> {
    let (id, index) = (Sort::Component.id::<R>(name)?, core.live(entity)?);
    let had = holds(core, id, index);
    if had {
        column(id).discard(core, index, true);
    }
    Ok(had)
}

fn holds<R: Declared>(core: &Core<R>, id: usize, index: usize) -> bool {
    column(id).holders(core, index / BITS) & bit(index) != 0
}
