//! Deferred links.

use core::marker::PhantomData;

use super::on_destroy;
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
use crate::declare::{Declared, OnDestroy, RelationOf};
use crate::state::{Command, Core};
use crate::system::Commands;

/// A new source was spawned by the same commands, and so goes with a target that found no room.
struct SetTarget<L, const SOURCE_IS_NEW: bool> {
    source: Entity,
    target: Option<Entity>,
    relation: PhantomData<fn() -> L>,
}

impl<R: Declared, L: RelationOf<R>, const SOURCE_IS_NEW: bool> Command<R> for SetTarget<L, SOURCE_IS_NEW> {
    #[inline]
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        match self.target {
            None => _ = core.unlink::<L>(self.source),
            // Had the link come first, the target would have taken the source with it. One that never lived takes nothing.
            Some(target) if on_destroy::<R, L>() == OnDestroy::Cascade && core.live(target).is_err() => {
                if SOURCE_IS_NEW || !core.commands.is_unborn(target) {
                    core.destroy(self.source);
                }
            }
            Some(target) => {
                if let Err(cycle @ Error::Cycle { .. }) = core.link::<L>(self.source, target) {
                    core.report(cycle)?;
                }
            }
        }
        Ok(())
    }
}

impl<R: Declared> Commands<'_, R> {
    #[inline]
    fn set_target<L: RelationOf<R>>(&mut self, source: Entity, target: Option<Entity>) -> Result<(), Error> {
        let relation = PhantomData;
        if self.entities.index_of(source).is_none() {
            return Ok(self.queue.push_with(SetTarget::<L, true> { source, target, relation }, |command| command)?);
        }
        Ok(self.queue.push_with(SetTarget::<L, false> { source, target, relation }, |command| command)?)
    }

    /// Queues linking `source` to `target`. It is dropped if either is dead by then; but under `Cascade`, a source whose
    /// target has died is destroyed. A cycle goes to the schedule's `on_error`, or else panics once the other commands are
    /// applied.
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
