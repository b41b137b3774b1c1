//! Deferred tags.

use super::{Tag, validate_tags};
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
use crate::declare::Declared;
use crate::system::Commands;

impl<R: Declared> Commands<'_, R> {
    fn set_tag<const PRESENT: bool>(&mut self, entity: Entity, tag: Tag<'_>) -> Result<(), Error> {
        const { validate_tags::<R>() };
        self.queue.push_tag::<PRESENT>(entity, tag)
    }

    /// Queues giving an entity a tag.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.run(|mut commands: Commands<World>| commands.tag(ship, "boss"));
    /// assert!(world.is_tagged(ship, "boss"));
    /// ```
    #[inline]
    #[track_caller]
    pub fn tag<'t>(&mut self, entity: Entity, tag: impl Into<Tag<'t>>) {
        or_panic(self.try_tag(entity, tag));
    }

    /// Like [`tag`](Self::tag), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let (ship, epic) = (world.create(), "la".repeat(1000));
    /// assert!(world.run(|mut commands: Commands<World>| commands.try_tag(ship, &epic)).is_err()); // `commands: 256`
    /// ```
    #[inline]
    pub fn try_tag<'t>(&mut self, entity: Entity, tag: impl Into<Tag<'t>>) -> Result<(), Error> {
        self.set_tag::<true>(entity, tag.into())
    }

    /// Queues taking a tag from an entity.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// world.tag(ship, "boss");
    /// world.run(|mut commands: Commands<World>| commands.untag(ship, "boss"));
    /// assert!(!world.is_tagged(ship, "boss"));
    /// ```
    #[inline]
    #[track_caller]
    pub fn untag<'t>(&mut self, entity: Entity, tag: impl Into<Tag<'t>>) {
        or_panic(self.try_untag(entity, tag));
    }

    /// Like [`untag`](Self::untag), but returns the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.create();
    /// assert!(world.run(|mut commands: Commands<World>| commands.try_untag(ship, 7)).is_ok());
    /// ```
    #[inline]
    pub fn try_untag<'t>(&mut self, entity: Entity, tag: impl Into<Tag<'t>>) -> Result<(), Error> {
        self.set_tag::<false>(entity, tag.into())
    }
}
