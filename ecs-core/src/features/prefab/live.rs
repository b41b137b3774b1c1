//! What `ecs-files` needs to bring entities in line with new prefabs. Components are named by their ids, and a wrong id
//! or a dead entity is a panic.

use core::any::{Any, TypeId};

use ecs_value::prefabs::Outline;

pub use super::handles::{map_handles, target_of};
pub use super::origin::Origin;
pub use super::set::NamedPrefab;
use super::set::position;
use super::{FromPrefab, PrefabReader, Prefabs};
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
pub use crate::base::unwind::HeldPanic;
use crate::declare::Declared;
use crate::features::blueprint::Blueprint;
pub use crate::features::blueprint::{capture_component, replay_component};
use crate::state::stores::column;
use crate::state::{Core, Signature, core_mut, core_of};

impl<R: Declared> NamedPrefab<R> {
    /// One for each node, depth first.
    pub fn origins(&self) -> &[Origin] {
        &self.origins
    }

    /// The values of a node, and whether they name other nodes.
    pub fn node(&self, position: usize) -> (&Blueprint<R>, bool) {
        let node = &self.prefab.nodes[position];
        (&node.blueprint, node.has_handles)
    }
}

/// What a reader has read.
pub fn outline<R: Declared>(reader: &PrefabReader<R>) -> &Outline {
    &reader.outline
}

/// The version that the entities of this name have followed.
pub fn latest<'a, R: Declared>(prefabs: &'a Prefabs<R>, name: &str) -> Option<&'a NamedPrefab<R>> {
    [&prefabs.all, &prefabs.retired].into_iter().find_map(|list| Some(&list[position(list, name)?]))
}

/// Puts new prefabs in the place of older ones.
pub fn replace<R: Declared>(prefabs: &mut Prefabs<R>, new: Prefabs<R>) {
    let old = core::mem::replace(prefabs, new);
    let is_retired = |named: &NamedPrefab<R>| !named.origins.is_empty() && prefabs.position(&named.name).is_none();
    prefabs.retired = old.all.into_iter().chain(old.retired).filter(is_retired).collect();
    prefabs.retired.sort_unstable_by(|a, b| a.name.cmp(&b.name));
}

/// The components of a signature, in ascending order.
pub fn ids<R: Declared>(signature: Signature<R>) -> impl Iterator<Item = usize> {
    signature.ids()
}

/// Clones one value of a blueprint into another.
pub fn clone_value<R: Declared>(from: &Blueprint<R>, id: usize, into: &mut Blueprint<R>) {
    each_component!(|from: &Blueprint<R>, id: usize, into: &mut Blueprint<R>| {
        from.get::<T>().filter(|_| T::ID == id).inspect(|value| into.adopt::<T>(value));
    });
}

/// A blueprint with a clone of one of an entity's values.
pub fn value_of<R: Declared>(registry: &R, entity: Entity, id: usize) -> Blueprint<R> {
    let (core, mut blueprint) = (core_of(registry), Blueprint::new());
    let (index, into) = (or_panic(core.live(entity)), &mut blueprint);
    each_component!(|core: &Core<R>, index: usize, id: usize, into: &mut Blueprint<R>| {
        if T::ID == id {
            core.lend(index, |value: &T| into.adopt(value));
        }
    });
    blueprint
}

/// Gives an entity one value at a time, so that after a panic the blueprint holds those that are still to be given.
pub fn insert_each<R: Declared>(registry: &mut R, entity: Entity, values: &mut Blueprint<R>) {
    let core = core_mut(registry);
    each_component!(|core: &mut Core<R>, entity: Entity, values: &mut Blueprint<R>| {
        if let Some(value) = values.take::<T>() {
            core.insert(entity, (value,)).expect("the caller has checked for room");
        }
    });
}

/// Whether this many more values of a component fit, or with no component, this many more entities.
pub fn fits<R: Declared>(registry: &R, component: Option<usize>, more: usize) -> Result<(), Error> {
    match (core_of(registry), component) {
        (core, Some(id)) => column::<R>(id).fits(core, more),
        (core, None) if more > core.room() => Err(Core::<R>::FULL),
        _ => Ok(()),
    }
}

/// The number of the relation that an entity was spawned with, unless a save named one that the game no longer has.
fn relation_of<R: Declared>(from: &FromPrefab) -> Option<usize> {
    let first = R::DECLARATION.first_relation();
    R::DECLARATION.find(&from.relation, first..R::DECLARATION.items.len()).map(|id| id - first)
}

/// An entity that has a `FromPrefab`.
pub struct Member {
    /// The node that it came from.
    pub origin: Origin,
    /// The number of the relation that it was spawned with, if the registry has that.
    pub relation: Option<usize>,
    /// Its target there.
    pub parent: Option<Entity>,
}

/// What an entity's `FromPrefab` says, if it has one.
pub fn member<R: Declared>(registry: &R, entity: Entity) -> Option<Member> {
    let core = core_of(registry);
    let (index, found) = (or_panic(core.live(entity)), &mut None);
    each_component!(|found: &mut Option<FromPrefab>, core: &Core<R>, index: usize| {
        if TypeId::of::<T>() == TypeId::of::<FromPrefab>() {
            *found = core.lend(index, |value: &T| (value as &dyn Any).downcast_ref().cloned()).flatten();
        }
    });
    let from = found.take()?;
    let relation = relation_of::<R>(&from);
    let parent = relation.and_then(|at| core.side.links.all()[at].forest().target(index));
    Some(Member { origin: from.origin, relation, parent: parent.map(|index| core.entities.entity_at(index)) })
}

/// Gives a blueprint its `FromPrefab`.
pub fn add_origin<R: Declared>(values: &mut Blueprint<R>, origin: Origin, relation: usize) {
    FromPrefab::new::<R>(origin, relation).add_to(values);
}

/// Makes an entity with no values yet, enabled if its parent is. It goes before a sibling if that is still there.
pub fn create_child<R: Declared>(
    registry: &mut R,
    kind: Signature<R>,
    relation: usize,
    parent: Entity,
    before: Option<Entity>,
) -> Result<Entity, Error> {
    let core = core_mut(registry);
    assert!(relation < core.side.links.all().len());
    let (target, sibling) = (core.live(parent)?, before.and_then(|sibling| core.live(sibling).ok()));
    let child = core.create_for(kind)?;
    let source = child.index() as usize;
    core.entities.set_enabled(source, core.entities.is_enabled(target));
    let table = &mut core.side.links.all_mut()[relation];
    match sibling.filter(|&sibling| table.forest().target(sibling) == Some(target)) {
        Some(sibling) => table.insert_before(source, sibling, target),
        None => table.push(source, target),
    }
    Ok(child)
}
