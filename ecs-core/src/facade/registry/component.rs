/// The methods of `Registry` that reach the components of one entity.
macro_rules! component_methods {
    () => {
        /// Gives an entity a component, in place of any that it had. Panics if the entity is dead, or if the component
        /// is new to it and the storage is full.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// world.add(ship, Ammo(5)).0 += 1;
        /// assert_eq!(world.get(ship), Some(&Ammo(6)));
        /// ```
        #[doc(alias("insert_one", "emplace", "emplace_or_replace"))]
        #[inline(always)]
        #[track_caller]
        fn add<T: ComponentOf<Self>>(&mut self, entity: Entity, value: T) -> &mut T {
            const { assert_whole::<Self, T>() };
            or_panic(core_mut(self).add(entity, value))
        }

        /// Like [`add`](Self::add), but hands the value back with the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// assert_eq!(world.try_add(Entity::DANGLING, Ammo(5)).unwrap_err().value, Ammo(5));
        /// ```
        #[inline(always)]
        fn try_add<T: ComponentOf<Self>>(&mut self, entity: Entity, value: T) -> Result<&mut T, Rejected<T>> {
            const { assert_whole::<Self, T>() };
            core_mut(self).add(entity, value)
        }

        /// Adds each component of a bundle. Panics, having added none, if the entity is dead or a storage is full.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// world.insert(ship, (Ammo(5), Frozen));
        /// assert!(world.has::<Ammo>(ship) && world.has::<Frozen>(ship));
        /// ```
        #[inline]
        #[track_caller]
        fn insert<B: Bundle<Self>>(&mut self, entity: Entity, bundle: B) {
            const { assert_bundle::<Self, B>() };
            or_panic(core_mut(self).insert(entity, bundle));
        }

        /// Like [`insert`](Self::insert), but hands the bundle back with the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let rejected = world.try_insert(Entity::DANGLING, (Ammo(5), Frozen)).unwrap_err();
        /// assert!(matches!(rejected.error, Error::Dead { .. }));
        /// ```
        #[inline]
        fn try_insert<B: Bundle<Self>>(&mut self, entity: Entity, bundle: B) -> Result<(), Rejected<B>> {
            const { assert_bundle::<Self, B>() };
            core_mut(self).insert(entity, bundle)
        }

        /// An entity's component, or `None` if it is dead or has none.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// assert_eq!(world.get::<Ammo>(ship), Some(&Ammo(5)));
        /// ```
        #[doc(alias = "try_get")]
        #[inline(always)]
        fn get<T: ComponentOf<Self>>(&self, entity: Entity) -> Option<&T> {
            const { assert_whole::<Self, T>() };
            profile!(core_of(self).count_lookup::<T>(entity, true));
            let core = core_of(self);
            core.value(core.entities.index_of(entity)?)
        }

        /// Like [`get`](Self::get), but mutable. A `Tracked` value counts as changed.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// world.get_mut::<Ammo>(ship).unwrap().0 -= 1;
        /// assert_eq!(world.get(ship), Some(&Ammo(4)));
        /// ```
        #[inline(always)]
        fn get_mut<T: ComponentOf<Self>>(&mut self, entity: Entity) -> Option<&mut T> {
            const { assert_whole::<Self, T>() };
            profile!(core_of(self).count_lookup::<T>(entity, true));
            let core = core_mut(self);
            core.value_mut(core.entities.index_of(entity)?)
        }

        /// A copy of an entity's component, or `None` if it is dead or has none. It works under every strategy.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// assert_eq!(world.read::<Ammo>(ship), Some(Ammo(5)));
        /// ```
        #[inline(always)]
        fn read<T: ComponentOf<Self> + Clone>(&self, entity: Entity) -> Option<T> {
            profile!(core_of(self).count_lookup::<T>(entity, true));
            let core = core_of(self);
            core.lend(core.entities.index_of(entity)?, T::clone)
        }

        /// Lends an entity's component to `change`, and returns what that returns, or `None` if the entity is dead or has
        /// none. It works under every strategy. A `Tracked` value counts as changed.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// world.update(ship, |ammo: &mut Ammo| ammo.0 -= 1);
        /// assert_eq!(world.read(ship), Some(Ammo(4)));
        /// ```
        #[inline(always)]
        fn update<T: ComponentOf<Self>, U>(&mut self, entity: Entity, change: impl FnOnce(&mut T) -> U) -> Option<U> {
            Registry::view_mut::<&mut T>(self).include_disabled().update(entity, change)
        }

        /// An entity's component, added as the default if it has none. Panics as [`add`](Self::add) does.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.create();
        /// assert_eq!(world.get_or_default::<Ammo>(ship).0, 0);
        /// ```
        #[inline]
        #[track_caller]
        fn get_or_default<T: ComponentOf<Self> + Default>(&mut self, entity: Entity) -> &mut T {
            const { assert_whole::<Self, T>() };
            or_panic(self.try_get_or_default(entity))
        }

        /// Like [`get_or_default`](Self::get_or_default), but returns the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// assert!(world.try_get_or_default::<Ammo>(Entity::DANGLING).is_err());
        /// ```
        #[inline]
        fn try_get_or_default<T: ComponentOf<Self> + Default>(&mut self, entity: Entity) -> Result<&mut T, Error> {
            const { assert_whole::<Self, T>() };
            self.try_get_or_insert_with(entity, T::default)
        }

        /// An entity's component, added from `make` if it has none. Panics as [`add`](Self::add) does.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// assert_eq!(world.get_or_insert_with(ship, || Ammo(20)).0, 5);
        /// ```
        #[doc(alias = "get_or_emplace")]
        #[inline]
        #[track_caller]
        fn get_or_insert_with<T: ComponentOf<Self>>(&mut self, entity: Entity, make: impl FnOnce() -> T) -> &mut T {
            const { assert_whole::<Self, T>() };
            or_panic(self.try_get_or_insert_with(entity, make))
        }

        /// Like [`get_or_insert_with`](Self::get_or_insert_with), but returns the error, without calling `make`.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// assert!(world.try_get_or_insert_with(Entity::DANGLING, || Ammo(20)).is_err());
        /// ```
        #[inline]
        fn try_get_or_insert_with<T: ComponentOf<Self>>(
            &mut self,
            entity: Entity,
            make: impl FnOnce() -> T,
        ) -> Result<&mut T, Error> {
            const { assert_whole::<Self, T>() };
            core_mut(self).get_or_insert_with(entity, make)
        }

        /// Several components of one entity, or `None` if it is dead or lacks one that the query requires.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Position(3),));
        /// assert_eq!(world.fetch::<(&Position, Option<&Ammo>)>(ship), Some((&Position(3), None)));
        /// ```
        #[doc(alias = "query_one")]
        #[inline]
        fn fetch<Q: Query<Self> + ReadOnly>(&self, entity: Entity) -> Option<Q::Item<'_>> {
            const { assert_addressed::<Self>(Q::SPLIT) };
            Registry::view::<Q>(self).include_disabled().into_item(entity)
        }

        /// Like [`fetch`](Self::fetch), but the query may write.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Position(3), Velocity(2)));
        /// let (position, velocity) = world.fetch_mut::<(&mut Position, &Velocity)>(ship).unwrap();
        /// position.0 += velocity.0;
        /// assert_eq!(world.get(ship), Some(&Position(5)));
        /// ```
        #[doc(alias = "query_one_mut")]
        #[inline]
        fn fetch_mut<Q: Query<Self>>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
            const { assert_addressed::<Self>(Q::SPLIT) };
            Registry::view_mut::<Q>(self).include_disabled().into_item(entity)
        }

        /// Whether an entity is alive and has the component.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Player,));
        /// assert!(world.has::<Player>(ship) && !world.has::<Frozen>(ship));
        /// ```
        #[doc(alias("satisfies", "all_of"))]
        #[inline]
        fn has<T: ComponentOf<Self>>(&self, entity: Entity) -> bool {
            profile!(core_of(self).count_lookup::<T>(entity, false));
            let core = core_of(self);
            core.entities.index_of(entity).is_some_and(|index| core.holds::<T>(index))
        }

        /// Takes a component from an entity, or returns `None` if it is dead or has none.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// assert_eq!(world.remove::<Ammo>(ship), Some(Ammo(5)));
        /// ```
        #[doc(alias = "remove_one")]
        #[inline(always)]
        fn remove<T: ComponentOf<Self>>(&mut self, entity: Entity) -> Option<T> {
            let core = core_mut(self);
            core.detach(core.entities.index_of(entity)?)
        }

        /// Takes a tuple of components from an entity: all of them, or none if it lacks one.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5), Player));
        /// assert_eq!(world.take::<(Ammo, Frozen)>(ship), None);
        /// assert_eq!(world.take::<(Ammo, Player)>(ship), Some((Ammo(5), Player)));
        /// ```
        #[inline]
        fn take<C: Components<Self>>(&mut self, entity: Entity) -> Option<C> {
            let core = core_mut(self);
            C::take(core, core.entities.index_of(entity)?)
        }

        /// Drops whichever of a tuple of components an entity has.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// world.strip::<(Ammo, Frozen)>(ship);
        /// assert!(!world.has::<Ammo>(ship));
        /// ```
        #[inline]
        fn strip<C: Components<Self>>(&mut self, entity: Entity) {
            let core = core_mut(self);
            if let Some(index) = core.entities.index_of(entity) {
                C::strip(core, index);
            }
        }

        /// The set of components that an entity has, or `None` if it is dead.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Position(0), Player));
        /// assert_eq!(world.signature(ship), Some(Signature::of::<(Position, Player)>()));
        /// ```
        fn signature(&self, entity: Entity) -> Option<Signature<Self>> {
            let core = core_of(self);
            Some(Signature::at(core, core.entities.index_of(entity)?))
        }

        /// A handle to one component of one entity, or `None` if it is dead or has none.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// assert_eq!(world.reference::<Ammo>(ship).unwrap().get(&world), Some(&Ammo(5)));
        /// ```
        #[inline]
        fn reference<T: ComponentOf<Self>>(&self, entity: Entity) -> Option<ComponentRef<T>> {
            self.has::<T>(entity).then(|| ComponentRef::new(entity))
        }

        /// A component's [`map_entities`](crate::api::MapEntities::map_entities), if it has one, for generic code.
        fn component_mapper<T: ComponentOf<Self>>() -> Option<crate::declare::MapFn<T>> {
            T::ABILITIES.map
        }

        /// The same for a resource.
        fn resource_mapper<T: ResourceOf<Self>>() -> Option<crate::declare::MapFn<T>> {
            T::MAP
        }
    };
}
pub(super) use component_methods;
