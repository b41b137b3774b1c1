//! Components, resources and relations by their declared names, for consoles, editors and scripts.

mod error;
mod found;
mod sort;
mod values;

use core::convert::Infallible;

pub use error::{NameError, UnknownName};
pub use found::Found;
use serde::{Deserializer, Serializer};
pub use sort::Named;
use sort::Sort;

use crate::{Entity, Loadable, NamedLinks, Registry, Saveable};

/// A registry's contents by their declared names, for consoles, editors and scripts. Every registry has it.
///
/// A name is the full one, such as `physics.Body`, or an `#[alias]`. An unknown one is an error that lists the right
/// ones. A failed call changes nothing, and none allocates.
///
/// ```
/// # use ecs_registry::prelude::*;
/// use ecs_registry::ByName;
/// registry! { struct World { capacity: 8, components: { Health = u32: Dense, Asleep = (): Empty } } }
///
/// let mut world = World::new();
/// let hero = world.create();
/// world.deserialize_component(hero, "Health", serde_json::json!(9))?;
/// assert_eq!(world.serialize_component(hero, "Health", serde_json::value::Serializer)?, 9);
/// assert!(world.find_entities(&["Health"], &["Asleep"])?.eq([hero]));
///
/// let error = world.strip_component(hero, "Mana").unwrap_err();
/// assert_eq!(error.to_string(), "no component is named `Mana`; the components are `Health`, `Asleep`");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait ByName: Registry {
    /// The components, in the order declared.
    fn declared_components(&self) -> impl ExactSizeIterator<Item = Named> + Clone + use<Self> {
        Sort::Component.all::<Self>()
    }

    /// The resources, in the order declared.
    fn declared_resources(&self) -> impl ExactSizeIterator<Item = Named> + Clone + use<Self> {
        Sort::Resource.all::<Self>()
    }

    /// The relations, in the order declared.
    fn declared_relations(&self) -> impl ExactSizeIterator<Item = Named> + Clone + use<Self> {
        Sort::Relation.all::<Self>()
    }

    /// Writes an entity's component, as its own `Serialize` does.
    fn serialize_component<S: Serializer>(
        &self,
        entity: Entity,
        name: &str,
        to: S,
    ) -> Result<S::Ok, NameError<S::Error>>
    where
        Self: Saveable,
    {
        values::serialize(self, Some(entity), name, to)
    }

    /// Writes a resource, as its own `Serialize` does.
    fn serialize_resource<S: Serializer>(&self, name: &str, to: S) -> Result<S::Ok, NameError<S::Error>>
    where
        Self: Saveable,
    {
        values::serialize(self, None, name, to)
    }

    /// Reads a value and gives it to an entity, as [`add`](Registry::add) does: it replaces any old one, runs hooks and
    /// is tracked.
    fn deserialize_component<'de, D: Deserializer<'de>>(
        &mut self,
        entity: Entity,
        name: &str,
        from: D,
    ) -> Result<(), NameError<D::Error>>
    where
        Self: Loadable,
    {
        values::deserialize(self, Some(entity), name, from)
    }

    /// Reads a value and replaces a resource with it.
    fn deserialize_resource<'de, D: Deserializer<'de>>(
        &mut self,
        name: &str,
        from: D,
    ) -> Result<(), NameError<D::Error>>
    where
        Self: Loadable,
    {
        values::deserialize(self, None, name, from)
    }

    /// Reads a value of a component and drops it. The caller can then ask the parser whether text was left over, before
    /// anything changes.
    fn check_component<'de, D: Deserializer<'de>>(&self, name: &str, from: D) -> Result<(), NameError<D::Error>>
    where
        Self: Loadable,
    {
        values::check::<Self, D>(Sort::Component, name, from)
    }

    /// Like [`check_component`](Self::check_component), for a resource.
    fn check_resource<'de, D: Deserializer<'de>>(&self, name: &str, from: D) -> Result<(), NameError<D::Error>>
    where
        Self: Loadable,
    {
        values::check::<Self, D>(Sort::Resource, name, from)
    }

    /// Reads a value, and says whether it is like an entity's component, or with no entity a resource. It asks the
    /// type's `PartialEq` and `Debug`, and gives `None` if it has neither. An editor can so learn whether reading back
    /// what was written would reset a `#[serde(skip)]` field.
    fn is_like<'de, D: Deserializer<'de>>(
        &self,
        entity: Option<Entity>,
        name: &str,
        from: D,
    ) -> Result<Option<bool>, NameError<D::Error>>
    where
        Self: Loadable,
    {
        values::compare(self, entity, name, from)
    }

    /// Drops an entity's component, which may be transient. Returns whether it had one.
    fn strip_component(&mut self, entity: Entity, name: &str) -> Result<bool, NameError<Infallible>> {
        values::strip(self, entity, name)
    }

    /// The entities that have every component in `have` and none in `lack`. Those may be transient.
    fn find_entities(&self, have: &[&str], lack: &[&str]) -> Result<Found<'_, Self>, UnknownName> {
        Found::new(self, have, lack)
    }

    /// The links of a relation.
    fn links_named(&self, relation: &str) -> Result<NamedLinks<'_>, UnknownName> {
        Ok(NamedLinks::new(self, Sort::Relation.id::<Self>(relation)?))
    }
}

impl<R: Registry> ByName for R {}
