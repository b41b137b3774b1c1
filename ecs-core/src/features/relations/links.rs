use core::fmt;
use core::marker::PhantomData;

use super::validate_tree;
use crate::base::entity::{Allocator, Entity, Generations};
use crate::declare::{Declared, RelationOf};
use crate::state::Side;
use crate::state::links::Forest;

/// A system parameter that reads the links of the relation `L`. It clashes with nothing, since links change only when
/// no system runs. A dead entity has no target and no sources; disabled entities are included.
///
/// ```
/// # use sample::*; use ecs_registry::{Links, Relations};
/// # struct ChildOf;
/// # registry! { struct World { capacity: 8, components: { Ammo: Dense }, relations: { ChildOf: Cascade } } }
/// # let mut world = World::new();
/// let (tank, turret) = (world.create(), world.spawn((Ammo(3),)));
/// world.link::<ChildOf>(turret, tank);
/// let rounds = world.run(|links: Links<World, ChildOf>, ammo: View<World, &Ammo>| {
///     links.descendants(tank).filter_map(|part| ammo.get(part)).map(|ammo| ammo.0).sum::<u32>()
/// });
/// assert_eq!(rounds, 3);
/// ```
pub struct Links<'w, R, L> {
    forest: Forest<'w>,
    generations: Generations<'w>,
    relation: PhantomData<fn() -> (R, L)>,
}

impl<'w, R: Declared, L: RelationOf<R>> Links<'w, R, L> {
    #[inline(always)]
    pub(super) fn new(entities: &'w Allocator<R::Layout>, side: &'w Side<R>) -> Self {
        Self { forest: side.links.of::<L>().forest(), generations: entities.generations(), relation: PhantomData }
    }

    /// The entity that `source` is linked to.
    #[inline]
    pub fn target(&self, source: Entity) -> Option<Entity> {
        Some(self.generations.entity_at(self.forest.target(self.generations.index_of(source)?)?))
    }

    /// The entities that are linked to `target`, in the order linked.
    #[inline]
    pub fn sources(&self, target: Entity) -> impl DoubleEndedIterator<Item = Entity> + Clone + use<'w, R, L> {
        let generations = self.generations;
        self.forest.sources(generations.index_of(target)).map(move |index| generations.entity_at(index))
    }

    /// An entity's target, that one's target, and so on. It does not compile for a `Loose` relation.
    #[inline]
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> + Clone + use<'w, R, L> {
        const { validate_tree::<R, L>() };
        self.ancestors_in_tree(entity)
    }

    /// The caller makes the check, so that its error is at the user's line.
    #[inline]
    pub(crate) fn ancestors_in_tree(self, entity: Entity) -> impl Iterator<Item = Entity> + Clone + use<'w, R, L> {
        let generations = self.generations;
        self.forest.ancestors(generations.index_of(entity)).map(move |index| generations.entity_at(index))
    }

    /// All that lies under an entity, depth first: each comes before its own sources. It does not compile for a `Loose`
    /// relation.
    #[inline]
    pub fn descendants(&self, entity: Entity) -> impl Iterator<Item = Entity> + Clone + use<'w, R, L> {
        const { validate_tree::<R, L>() };
        self.descendants_in_tree(entity)
    }

    /// The caller makes the check, so that its error is at the user's line.
    #[inline]
    pub(crate) fn descendants_in_tree(self, entity: Entity) -> impl Iterator<Item = Entity> + Clone + use<'w, R, L> {
        let generations = self.generations;
        self.forest.descendants(generations.index_of(entity)).map(move |index| generations.entity_at(index))
    }
}

impl<R, L> Copy for Links<'_, R, L> {}

impl<R, L> Clone for Links<'_, R, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Declared, L: RelationOf<R>> fmt::Debug for Links<'_, R, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Links<{}>", R::DECLARATION.items[L::ID].name)
    }
}
