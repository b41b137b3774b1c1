/// The methods of `Registry` that copy or move its state as a whole.
macro_rules! snapshot_methods {
    () => {
        /// A copy of everything that is not `#[transient]`, to [`restore`](Self::restore) later.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let hero = world.spawn((Health(10),));
        /// let before = world.snapshot();
        /// world.destroy(hero);
        /// world.restore(&before);
        /// assert!(world.contains(hero));
        /// ```
        #[must_use]
        fn snapshot(&self) -> Snapshot<Self>
        where
            Self: Restorable,
        {
            Snapshot::of(self, crate::features::snapshot::copy)
        }

        /// Like [`snapshot`](Self::snapshot), but reuses the memory of an old one, so that plain data allocates nothing.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let mut history = vec![world.snapshot(); 8];
        /// for frame in 0..5 {
        ///     world.snapshot_into(&mut history[frame % 8]);
        ///     world.create();
        /// }
        /// world.restore(&history[3]);
        /// assert_eq!(world.len(), 3);
        /// ```
        fn snapshot_into(&self, snapshot: &mut Snapshot<Self>)
        where
            Self: Restorable,
        {
            snapshot.refill(self);
        }

        /// Returns to the state of a snapshot. Handles made since then are dead, and will be issued again.
        ///
        /// Transient resources stay, and so do transient components on entities that are alive both before and after: the
        /// same entities, not others that were given their handles. If a `Clone` or `Drop` panics, the registry is usable
        /// but incomplete until the next restore.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let start = world.snapshot();
        /// let first = world.create();
        /// world.restore(&start);
        /// assert_eq!(world.create(), first);
        /// ```
        #[track_caller]
        fn restore(&mut self, snapshot: &Snapshot<Self>)
        where
            Self: Restorable,
        {
            snapshot.restore(self);
        }

        /// Moves every entity of another registry in, such as a loaded level, with its components, tags and enabled bit.
        /// The other keeps its resources. If they do not all fit, neither registry changes.
        ///
        /// The entities get new handles. Their links follow, and so do the handles in components that implement
        /// `MapEntities`, which become `DANGLING` if they named nothing in the other registry. Rewrite any others with the map.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let mut level = World::new();
        /// let door = level.spawn((Position(5),));
        /// let map = world.append(&mut level)?;
        /// assert_eq!(world.get(map.get(door).unwrap()), Some(&Position(5)));
        /// assert!(level.is_empty());
        /// # Ok::<(), Error>(())
        /// ```
        #[cfg(feature = "alloc")]
        fn append(&mut self, other: &mut Self) -> Result<crate::features::append::EntityMap, Error> {
            crate::features::append::append(core_mut(self), core_mut(other))
        }
    };
}
pub(super) use snapshot_methods;
