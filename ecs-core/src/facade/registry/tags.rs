/// The methods of `Registry` for tags.
macro_rules! tag_methods {
    () => {
        /// Gives an entity a tag: a `&str` or a `u64`. Panics if the entity is dead. Tags need `memory: Heap`.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// world.tag(ship, "boss");
        /// assert!(world.is_tagged(ship, "boss"));
        /// ```
        #[inline]
        #[track_caller]
        fn tag<'t>(&mut self, entity: Entity, tag: impl Into<Tag<'t>>) {
            or_panic(self.try_tag(entity, tag));
        }

        /// Like [`tag`](Self::tag), but returns the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// assert!(matches!(world.try_tag(Entity::DANGLING, 7), Err(Error::Dead { .. })));
        /// ```
        #[inline]
        fn try_tag<'t>(&mut self, entity: Entity, tag: impl Into<Tag<'t>>) -> Result<(), Error> {
            core_mut(self).tag(entity, tag.into())
        }

        /// Takes a tag from an entity. Returns false if it is dead or did not have it.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// world.tag(ship, "boss");
        /// assert!(world.untag(ship, "boss"));
        /// assert!(!world.untag(ship, "boss"));
        /// ```
        #[inline]
        fn untag<'t>(&mut self, entity: Entity, tag: impl Into<Tag<'t>>) -> bool {
            core_mut(self).untag(entity, tag.into())
        }

        /// Whether an entity is alive and has a tag.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// world.tag(ship, 7);
        /// assert!(world.is_tagged(ship, 7) && !world.is_tagged(ship, "7"));
        /// ```
        #[inline]
        fn is_tagged<'t>(&self, entity: Entity, tag: impl Into<Tag<'t>>) -> bool {
            core_of(self).is_tagged(entity, tag.into())
        }

        /// The entities that have a tag, in ascending index, disabled ones included.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ships = [world.create(), world.create()];
        /// world.tag(ships[1], "red");
        /// world.tag(ships[0], "red");
        /// assert!(world.tagged("red").eq(ships));
        /// ```
        #[inline]
        fn tagged<'t>(&self, tag: impl Into<Tag<'t>>) -> TaggedEntities<'_> {
            core_of(self).tagged(tag.into())
        }

        /// The tags of an entity: numbers in ascending order, then names. A dead entity has none.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// world.tag(ship, "red");
        /// world.tag(ship, 7);
        /// assert!(world.tags(ship).eq([Tag::Number(7), Tag::Name("red")]));
        /// ```
        #[inline]
        fn tags(&self, entity: Entity) -> impl Iterator<Item = Tag<'_>> {
            core_of(self).tags_of(entity)
        }
    };
}
pub(super) use tag_methods;
