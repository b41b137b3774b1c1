//! One value: an entity's component, or a resource. Each function panics if the item is transient.

use core::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize, Serializer};

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::declare::{ComponentOf, Declared, ResourceOf};
use crate::features::save::{Loading, LoadsContents, Saved, SavesContents, SerdeVisitor, visit};
use crate::state::{Core, core_mut, core_of};

/// Writes a component that the entity at `index` has, or with no index a resource.
pub fn serialize<R: SavesContents, S: Serializer>(
    registry: &R,
    id: usize,
    index: Option<usize>,
    to: S,
) -> Result<S::Ok, S::Error> {
    let core = core_of(registry);
    index.map_or_else(|| Saved::resource(core, id), |index| Saved::component(core, id, index)).serialize(to)
}

/// Reads a value, and if there is a registry, stores it. A resource needs no entity.
pub fn deserialize<'de, R: LoadsContents, D: Deserializer<'de>>(
    registry: Option<&mut R>,
    id: usize,
    entity: Entity,
    from: D,
) -> Result<Result<(), Error>, D::Error> {
    visit::<Loading<true>, R, _>(id, Reading { core: registry.map(core_mut), entity, from, input: PhantomData })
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
        Ok(core.set(self.entity, value))
    }

    fn loaded_resource<T: ResourceOf<R> + DeserializeOwned>(self) -> Self::Output {
        let value = T::deserialize(self.from)?;
        if let Some(core) = self.core {
            *core.resource_mut::<T>() = value;
        }
        Ok(Ok(()))
    }
}

/// Reads a value, and says whether it is like the one that is stored, if its type can tell. A resource takes any index.
pub fn compare<'de, R: LoadsContents, D: Deserializer<'de>>(
    registry: &R,
    id: usize,
    index: usize,
    from: D,
) -> Result<Option<bool>, D::Error> {
    visit::<Loading<true>, R, _>(id, Comparing { core: core_of(registry), index, from, input: PhantomData })
}

struct Comparing<'a, 'de, R: Declared, D> {
    core: &'a Core<R>,
    index: usize,
    from: D,
    input: PhantomData<&'de ()>,
}

impl<'de, R: Declared, D: Deserializer<'de>> SerdeVisitor<R> for Comparing<'_, 'de, R, D> {
    type Output = Result<Option<bool>, D::Error>;

    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Self::Output {
        let read = T::deserialize(self.from)?;
        Ok(self.core.lend(self.index, |own| T::LIKENESS.are_alike(own, &read)).unwrap_or(Some(false)))
    }

    fn loaded_resource<T: ResourceOf<R> + DeserializeOwned>(self) -> Self::Output {
        Ok(T::LIKENESS.are_alike(self.core.slot::<T>().get(), &T::deserialize(self.from)?))
    }
}
