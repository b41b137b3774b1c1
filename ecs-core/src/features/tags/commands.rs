//! Deferred tags. A name is copied into the queue after its command, so that queueing one allocates nothing.

use super::{LISTED, Tag, Tags, validate_tags};
use crate::base::entity::Entity;
use crate::base::error::{Error, or_panic};
use crate::declare::{Declared, SideState};
use crate::state::{Command, CommandQueue, Core};
use crate::system::Commands;

struct SetTag {
    entity: Entity,
    /// The tag, or if it is a name, its length.
    number: u64,
    is_name: bool,
    present: bool,
}

impl SetTag {
    fn take_tag<'q, R: Declared>(&self, queue: &'q mut CommandQueue<R>) -> Tag<'q> {
        // SAFETY: `set_tag` pushed a text of this length right after the command, which is settled once.
        if self.is_name { Tag::Name(unsafe { queue.take_text(self.number as usize) }) } else { self.number.into() }
    }
}

impl<R: Declared> Command<R> for SetTag {
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        let tag = self.take_tag(&mut core.commands);
        if let Some(index) = core.entities.index_of(self.entity) {
            let tags: &mut Tags = core.side.part_mut().expect(LISTED);
            _ = if self.present { tags.insert(index, tag) } else { tags.remove(index, tag) };
        }
        Ok(())
    }

    fn discard(self, core: &mut Core<R>) {
        self.take_tag(&mut core.commands);
    }
}

impl<R: Declared> Commands<'_, R> {
    fn set_tag(&mut self, entity: Entity, tag: Tag<'_>, present: bool) -> Result<(), Error> {
        const { validate_tags::<R>() };
        let (number, name) = match tag {
            Tag::Number(number) => (number, None),
            Tag::Name(name) => (name.len() as u64, Some(name)),
        };
        let text = name.unwrap_or_default();
        self.queue.make_room(CommandQueue::<R>::bytes_for::<SetTag>() + text.len())?;
        self.queue.push(SetTag { entity, number, is_name: name.is_some(), present });
        // SAFETY: `apply` and `discard` both take the name, and a number has no text.
        unsafe { self.queue.push_text(text) };
        Ok(())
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
        self.set_tag(entity, tag.into(), true)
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
        self.set_tag(entity, tag.into(), false)
    }
}
