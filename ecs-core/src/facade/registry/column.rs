/// The methods of `Registry` that work on many entities at once.
macro_rules! column_methods {
    () => {
        /// The entities that match a query that only reads.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn_batch([(Ammo(5),), (Ammo(2),)]);
        /// assert_eq!(world.view::<&Ammo>().iter().map(|ammo| ammo.0).sum::<u32>(), 7);
        /// ```
        #[doc(alias = "query")]
        #[inline(always)]
        fn view<Q: Query<Self> + ReadOnly>(&self) -> View<'_, Self, Q, (), FromRegistry> {
            View::shared(core_of(self))
        }

        /// The entities that match a query.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Position(3), Velocity(2)));
        /// world.view_mut::<(&mut Position, &Velocity)>().each(|(position, velocity)| position.0 += velocity.0);
        /// assert_eq!(world.get(ship), Some(&Position(5)));
        /// ```
        #[doc(alias = "query_mut")]
        #[inline(always)]
        fn view_mut<Q: Query<Self>>(&mut self) -> View<'_, Self, Q, (), FromRegistry> {
            View::exclusive(core_mut(self))
        }

        /// Destroys each match of the query for which `keep` returns false. Like a view, it skips disabled entities.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn_batch([(Health(0),), (Health(9),)]);
        /// world.retain::<&Health>(|health| health.0 > 0);
        /// assert_eq!(world.len(), 1);
        /// ```
        #[inline]
        fn retain<Q: Query<Self>>(&mut self, keep: impl FnMut(Q::Item<'_>) -> bool) {
            view::retain::<Self, Q>(core_mut(self), keep);
        }

        /// Drops a component from every entity.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn_batch([(Frozen,), (Frozen,)]);
        /// world.remove_all::<Frozen>();
        /// assert_eq!((world.count::<Frozen>(), world.len()), (0, 2));
        /// ```
        fn remove_all<T: ComponentOf<Self>>(&mut self) {
            core_mut(self).remove_all::<T, true>();
        }

        /// How many entities have the component, disabled ones included.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn_batch([(Frozen,), (Frozen,)]);
        /// assert_eq!(world.count::<Frozen>(), 2);
        /// ```
        #[inline]
        fn count<T: ComponentOf<Self>>(&self) -> usize {
            core_of(self).count::<T>()
        }

        /// How many more values fit in the storage of a component.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn((Player,)); // `Player` is `Sparse<1>`
        /// assert_eq!(world.room::<Player>(), 0);
        /// ```
        fn room<T: ComponentOf<Self>>(&self) -> usize {
            crate::state::Core::<Self>::limit_of::<T>() - self.count::<T>()
        }

        /// The values of one component.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn((Ammo(5),));
        /// assert_eq!(world.storage::<Ammo>().as_slice(), [Ammo(5)]);
        /// ```
        #[inline]
        fn storage<T: ComponentOf<Self>>(&self) -> &Values<Self, T> {
            Values::of(core_of(self))
        }

        /// The values of one component, to change. It cannot add or remove any.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// world.storage_mut::<Ammo>().as_mut_slice().fill(Ammo(20));
        /// assert_eq!(world.get(ship), Some(&Ammo(20)));
        /// ```
        #[inline]
        fn storage_mut<T: ComponentOf<Self>>(&mut self) -> &mut Values<Self, T> {
            Values::of_mut(core_mut(self))
        }

        /// The count, limit and memory of each component. It prints as a table.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// assert!(world.stats().to_string().contains("Tracked<Dense>"));
        /// ```
        fn stats(&self) -> Stats<'_> {
            Stats::of(core_of(self))
        }
    };
}
pub(super) use column_methods;
