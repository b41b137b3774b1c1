//! Deferred links.

use core::marker::PhantomData;

use super::on_destroy;
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
use crate::declare::{Declared, OnDestroy, RelationOf};
use crate::state::{Command, Core};
use crate::system::Commands;

struct SetTarget<L> {
    source: Entity,
    target: Option<Entity>,
    relation: PhantomData<fn() -> L>,
}

impl<R: Declared, L: RelationOf<R>> Command<R> for SetTarget<L> {
    #[inline]
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        match self.target {
            None => _ = core.unlink::<L>(self.source),
            // Had the link come first, the target would have taken the source with it.
            Some(target) if on_destroy::<R, L>() == OnDestroy::Cascade && core.live(target).is_err() => {
                core.destroy(self.source);
            }
            Some(target) => _ = core.link::<L>(self.source, target),
        }
        Ok(())
    }
}

impl<R: Declared> Commands<'_, R> {
    #[inline]
    fn set_target<L: RelationOf<R>>(&mut self, source: Entity, target: Option<Entity>) -> Result<(), Error> {
        Ok(self.queue.push_with(SetTarget::<L> { source, target, relation: PhantomData }, |command| command)?)
    }

    /// Queues linking `source` to `target`. It is dropped if it would make a cycle, or if either is dead by then; but
    /// under `Cascade`, a source whose target has died is destroyed.
    ///
    /// ```
    /// # use sample::*; use ecs_registry::Relations;
    /// # struct ChildOf;
    /// # registry! { struct World { capacity: 8, components: { Ammo: Dense }, relations: { ChildOf: Cascade } } }
    /// # let mut world = World::new();
    /// let tank = world.create();
    /// world.run(|mut commands: Commands<World>| {
    ///     let turret = commands.spawn((Ammo(3),));
    ///     commands.link::<ChildOf>(turret, tank);
    /// });
    /// assert_eq!(world.sources::<ChildOf>(tank).count(), 1);
    /// ```
    #[inline]
    #[track_caller]
    pub fn link<L: RelationOf<R>>(&mut self, source: Entity, target: Entity) {
        or_panic(self.try_link::<L>(source, target));
    }

    /// Like [`link`](Self::link), but returns the error if the queue is full.
    #[inline]
    pub fn try_link<L: RelationOf<R>>(&mut self, source: Entity, target: Entity) -> Result<(), Error> {
        self.set_target::<L>(source, Some(target))
    }

    /// Queues taking an entity's link away.
    #[inline]
    #[track_caller]
    pub fn unlink<L: RelationOf<R>>(&mut self, source: Entity) {
        or_panic(self.try_unlink::<L>(source));
    }

    /// Like [`unlink`](Self::unlink), but returns the error if the queue is full.
    #[inline]
    pub fn try_unlink<L: RelationOf<R>>(&mut self, source: Entity) -> Result<(), Error> {
        self.set_target::<L>(source, None)
    }
}
