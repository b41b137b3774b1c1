//! A registry's methods for relations.

use super::Registry;
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
use crate::declare::RelationOf;
#[cfg(all(feature = "alloc", feature = "serde"))]
use crate::declare::ResourceOf;
#[cfg(feature = "alloc")]
use crate::features::prefab::{Prefab, spawn_prefab};
#[cfg(all(feature = "alloc", feature = "serde"))]
use crate::features::prefab::{Prefabs, spawn_named};
use crate::features::relations::{on_destroy, validate_tree};
#[cfg(feature = "alloc")]
use crate::state::links::number_of;
use crate::state::{core_mut, core_of};

/// Links between entities. In each declared relation an entity, the *source*, has at most one *target*, and a target has
/// any number of sources, in the order linked. A link never dangles, and nothing here recurses or allocates.
///
/// Every registry implements it.
///
/// ```
/// use ecs_registry::prelude::*;
///
/// struct ChildOf;
///
/// registry! {
///     struct World { capacity: 64, components: {}, relations: { ChildOf: Cascade } }
/// }
///
/// let mut world = World::new();
/// let [tank, turret, barrel] = [(); 3].map(|()| world.create());
/// world.link::<ChildOf>(turret, tank);
/// world.link::<ChildOf>(barrel, turret);
/// assert_eq!(world.target::<ChildOf>(turret), Some(tank));
/// assert!(world.descendants::<ChildOf>(tank).eq([turret, barrel]));
///
/// world.destroy(tank);
/// assert!(world.is_empty());
/// ```
pub trait Relations: Registry {
    /// Links `source` to `target`, in place of any link that it had, and last among that one's sources. Panics if either
    /// is dead, or if it would make a cycle in a relation that is not `Loose`.
    #[inline]
    #[track_caller]
    fn link<L: RelationOf<Self>>(&mut self, source: Entity, target: Entity) {
        or_panic(self.try_link::<L>(source, target));
    }

    /// Like [`link`](Self::link), but returns the error.
    #[inline]
    fn try_link<L: RelationOf<Self>>(&mut self, source: Entity, target: Entity) -> Result<(), Error> {
        core_mut(self).link::<L>(source, target)
    }

    /// Links `source` to the target of `sibling`, just ahead of it. Panics as [`link`](Self::link) does, or if `sibling`
    /// has no target.
    #[track_caller]
    fn link_before<L: RelationOf<Self>>(&mut self, source: Entity, sibling: Entity) {
        or_panic(self.try_link_before::<L>(source, sibling));
    }

    /// Like [`link_before`](Self::link_before), but returns the error.
    fn try_link_before<L: RelationOf<Self>>(&mut self, source: Entity, sibling: Entity) -> Result<(), Error> {
        core_mut(self).link_before::<L>(source, sibling)
    }

    /// Takes an entity's link away, and returns the target that it had.
    #[inline]
    fn unlink<L: RelationOf<Self>>(&mut self, source: Entity) -> Option<Entity> {
        core_mut(self).unlink::<L>(source)
    }

    /// The entity that `source` is linked to, or `None` if it has no link or is dead.
    #[inline]
    fn target<L: RelationOf<Self>>(&self, source: Entity) -> Option<Entity> {
        core_of(self).links::<L>().target(source)
    }

    /// The entities that are linked to `target`, in order, disabled ones included.
    #[inline]
    fn sources<L: RelationOf<Self>>(&self, target: Entity) -> impl DoubleEndedIterator<Item = Entity> + Clone {
        core_of(self).links::<L>().sources(target)
    }

    /// An entity's target, that one's target, and so on. It does not compile for a `Loose` relation.
    #[inline]
    fn ancestors<L: RelationOf<Self>>(&self, entity: Entity) -> impl Iterator<Item = Entity> + Clone {
        const { validate_tree::<Self, L>() };
        core_of(self).links::<L>().ancestors_in_tree(entity)
    }

    /// All that lies under an entity, depth first: each comes before its own sources. It does not compile for a `Loose`
    /// relation.
    #[inline]
    fn descendants<L: RelationOf<Self>>(&self, entity: Entity) -> impl Iterator<Item = Entity> + Clone {
        const { validate_tree::<Self, L>() };
        core_of(self).links::<L>().descendants_in_tree(entity)
    }

    /// Spawns each blueprint of a prefab, with each child linked to its parent, and returns the root. Panics, with nothing
    /// spawned, if the registry or a storage has too little room.
    #[cfg(feature = "alloc")]
    #[track_caller]
    fn spawn_prefab<L: RelationOf<Self>>(&mut self, prefab: &Prefab<Self>) -> Entity {
        or_panic(self.try_spawn_prefab::<L>(prefab))
    }

    /// Like [`spawn_prefab`](Self::spawn_prefab), but returns the error.
    #[cfg(feature = "alloc")]
    fn try_spawn_prefab<L: RelationOf<Self>>(&mut self, prefab: &Prefab<Self>) -> Result<Entity, Error> {
        spawn_prefab(core_mut(self), prefab, number_of::<Self, L>())
    }

    /// Spawns the prefab of this name in the resource [`Prefabs`], and gives its entities a
    /// [`FromPrefab`](crate::api::FromPrefab) if the registry declares that. Panics, with nothing spawned, if there is
    /// no such prefab or too little room.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    #[track_caller]
    fn spawn_named<L: RelationOf<Self>>(&mut self, name: &str) -> Entity
    where
        Prefabs<Self>: ResourceOf<Self>,
    {
        let outcome = self.try_spawn_named::<L>(name);
        if let Err(Error::UnknownPrefab { .. }) = outcome {
            // Indexing panics with the whole names.
            let _ = &self.resource::<Prefabs<Self>>()[name];
        }
        or_panic(outcome)
    }

    /// Like [`spawn_named`](Self::spawn_named), but returns the error.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    fn try_spawn_named<L: RelationOf<Self>>(&mut self, name: &str) -> Result<Entity, Error>
    where
        Prefabs<Self>: ResourceOf<Self>,
    {
        spawn_named(core_mut(self), name, number_of::<Self, L>(), None)
    }

    /// Whether the relation is declared `Loose`.
    fn allows_cycles<L: RelationOf<Self>>() -> bool {
        on_destroy::<Self, L>().allows_cycles()
    }
}

impl<R: Registry> Relations for R {}
