/// The methods of `Registry` that create and destroy entities.
macro_rules! entity_methods {
    () => {
        /// Creates an entity with no components. Panics if the registry is full.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// assert_eq!(world.create().index(), 0);
        /// ```
        #[doc(alias = "spawn_empty")]
        #[inline]
        #[track_caller]
        fn create(&mut self) -> Entity {
            or_panic(self.try_create())
        }

        /// Like [`create`](Self::create), but returns the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn_batch((0..World::CAPACITY).map(|_| ()));
        /// assert!(matches!(world.try_create(), Err(Error::RegistryFull { .. })));
        /// ```
        #[inline]
        fn try_create(&mut self) -> Result<Entity, Error> {
            Ok(core_mut(self).spawn(())?)
        }

        /// Like [`create`](Self::create), but places the entity as a [`spawn`](Self::spawn) of these components would, so
        /// that views stay fast when they are then added one by one.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create_for(Signature::of::<(Position,)>().with::<Ammo>());
        /// world.add(ship, Position(0));
        /// world.add(ship, Ammo(5));
        /// ```
        #[inline]
        #[track_caller]
        fn create_for(&mut self, components: Signature<Self>) -> Entity {
            or_panic(self.try_create_for(components))
        }

        /// Like [`create_for`](Self::create_for), but returns the error.
        #[inline]
        fn try_create_for(&mut self, components: Signature<Self>) -> Result<Entity, Error> {
            core_mut(self).create_for(components)
        }

        /// Creates an entity with the components of a bundle. Panics if the registry or a storage is full.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Position(0), Velocity(2)));
        /// assert_eq!(world.get(ship), Some(&Velocity(2)));
        /// ```
        #[inline(always)]
        #[track_caller]
        fn spawn<B: Bundle<Self>>(&mut self, bundle: B) -> Entity {
            const { assert_bundle::<Self, B>() };
            or_panic(core_mut(self).spawn(bundle))
        }

        /// Like [`spawn`](Self::spawn), but hands the bundle back with the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn((Player,)); // `Player` is `Sparse<1>`
        /// assert_eq!(world.try_spawn((Player, Ammo(5))).unwrap_err().value, (Player, Ammo(5)));
        /// ```
        #[inline(always)]
        fn try_spawn<B: Bundle<Self>>(&mut self, bundle: B) -> Result<Entity, Rejected<B>> {
            const { assert_bundle::<Self, B>() };
            core_mut(self).spawn(bundle)
        }

        /// Spawns an entity per bundle, faster than a loop would. Panics at the first that does not fit.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.spawn_batch((0..10).map(|x| (Position(x), Velocity(1))));
        /// assert_eq!(world.len(), 10);
        /// ```
        #[inline]
        #[track_caller]
        fn spawn_batch<B: Bundle<Self>>(&mut self, bundles: impl IntoIterator<Item = B>) {
            const { assert_bundle::<Self, B>() };
            or_panic(self.try_spawn_batch(bundles));
        }

        /// Like [`spawn_batch`](Self::spawn_batch), but hands back the first bundle that does not fit. The entities
        /// before it stay, and the iterator is read no further.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let rejected = world.try_spawn_batch((0..).map(|x| (Position(x),))).unwrap_err();
        /// assert_eq!((world.len(), rejected.value), (64, (Position(64),)));
        /// ```
        #[inline]
        fn try_spawn_batch<B: Bundle<Self>>(
            &mut self,
            bundles: impl IntoIterator<Item = B>,
        ) -> Result<(), Rejected<B>> {
            const { assert_bundle::<Self, B>() };
            B::spawn_all(core_mut(self), bundles.into_iter())
        }

        /// Destroys an entity and drops its components. Returns false if it was already dead.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// assert!(world.destroy(ship));
        /// assert!(!world.destroy(ship));
        /// ```
        #[doc(alias("despawn", "delete"))]
        #[inline]
        fn destroy(&mut self, entity: Entity) -> bool {
            core_mut(self).destroy(entity)
        }

        /// Whether the handle names a live entity.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// assert!(world.contains(ship) && !world.contains(Entity::DANGLING));
        /// ```
        #[doc(alias("valid", "is_alive"))]
        #[inline]
        fn contains(&self, entity: Entity) -> bool {
            core_of(self).entities.index_of(entity).is_some()
        }

        /// The number of live entities.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.create();
        /// assert_eq!(world.len(), 1);
        /// ```
        #[inline]
        fn len(&self) -> usize {
            core_of(self).entities.len()
        }

        /// Whether no entity is alive.
        ///
        /// ```
        /// # use sample::*;
        /// assert!(World::new().is_empty());
        /// ```
        #[inline]
        fn is_empty(&self) -> bool {
            self.len() == 0
        }

        /// How many more entities fit, for code that makes many changes and must make all or none.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.create();
        /// assert_eq!(world.vacancies(), World::CAPACITY - 1);
        /// ```
        fn vacancies(&self) -> usize {
            core_of(self).room()
        }

        /// Every live entity in ascending index, disabled ones included.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ships = [world.create(), world.create()];
        /// assert!(world.entities().eq(ships));
        /// ```
        #[doc(alias = "iter_entities")]
        #[inline]
        fn entities(&self) -> Entities<'_> {
            core_of(self).entities.iter()
        }

        /// Destroys every entity. Resources and events stay, and the old handles stay dead.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// world.clear();
        /// assert!(!world.contains(ship));
        /// ```
        fn clear(&mut self) {
            core_mut(self).clear();
        }

        /// Hides an entity from views, or shows it again. It keeps its components. Panics if the entity is dead.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// world.set_enabled(ship, false);
        /// assert!(world.view::<&Ammo>().is_empty() && world.has::<Ammo>(ship));
        /// ```
        #[inline]
        #[track_caller]
        fn set_enabled(&mut self, entity: Entity, enabled: bool) {
            or_panic(self.try_set_enabled(entity, enabled));
        }

        /// Like [`set_enabled`](Self::set_enabled), but returns the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// assert!(world.try_set_enabled(Entity::DANGLING, false).is_err());
        /// ```
        #[inline]
        fn try_set_enabled(&mut self, entity: Entity, enabled: bool) -> Result<(), Error> {
            let core = core_mut(self);
            core.live(entity).map(|index| core.entities.set_enabled(index, enabled))
        }

        /// Whether an entity is alive and not disabled.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// assert!(world.is_enabled(ship));
        /// ```
        #[inline]
        fn is_enabled(&self, entity: Entity) -> bool {
            let entities = &core_of(self).entities;
            entities.index_of(entity).is_some_and(|index| entities.is_enabled(index))
        }
    };
}
pub(super) use entity_methods;
