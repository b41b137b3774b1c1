//! Telling an entity from another that got its handle after a restore or a load. It is for crates that follow a
//! registry from outside, as `ecs-replication` does.
//!
//! ```
//! # use sample::*; use ecs_registry::lineage::{born_in, era};
//! let mut world = World::new();
//! let (first, hero, before) = (era(&world), world.create(), world.snapshot());
//! let goblin = world.create();
//! world.restore(&before);
//! let tower = world.create();
//! assert_eq!(tower, goblin);
//! assert_eq!(born_in(&world, hero), Some(first));
//! assert_ne!(born_in(&world, tower), Some(first));
//! ```
//!
//! A registry keeps none of this until it is asked for its [`era`]. From then on a restore or a clone takes time, and
//! 16 bytes, for each entity. None of it is in a save, a checksum or `==`.

use crate::base::entity::Entity;
use crate::base::serial::serial;
use crate::declare::Declared;
use crate::state::{core_mut, core_of};

/// A stretch of one registry's life, in which no handle is issued twice. Making, cloning, restoring or loading a
/// registry starts a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Era(u32);

/// The registry's present era.
pub fn era<R: Declared>(registry: &R) -> Era {
    let core = core_of(registry);
    core.lineage.watch();
    Era(core.entities.era())
}

/// The era in which a live entity was made. Two entities with one handle never have the same.
///
/// A save does not say where its entities came from, so those that a load brings count as made by it.
pub fn born_in<R: Declared>(registry: &R, entity: Entity) -> Option<Era> {
    let core = core_of(registry);
    core.entities.index_of(entity).map(|_| Era(core.lineage.born_in(entity, &core.entities)))
}

/// Gives a live entity a number other than zero, which snapshots and clones keep with it. So does a load, if it brings
/// an entity of that handle and none other in its slot has been marked since.
pub fn set_mark<R: Declared>(registry: &mut R, entity: Entity, mark: u64) {
    let core = core_mut(registry);
    if core.entities.index_of(entity).is_some() {
        core.lineage.set_mark(entity, mark, &core.entities);
    }
}

/// A number that no earlier call gave. Put it in your marks, to tell them from others in the same registry.
pub fn new_owner() -> u32 {
    serial().get() as u32
}

/// A live entity's mark, if it has one.
pub fn mark<R: Declared>(registry: &R, entity: Entity) -> Option<u64> {
    let core = core_of(registry);
    core.entities.index_of(entity).and_then(|_| core.lineage.mark(entity))
}
