/// The methods of `Registry` that copy an entity.
macro_rules! blueprint_methods {
    () => {
        /// A blueprint with clones of an entity's components, or `None` if it is dead.
        ///
        /// Every component of the registry must be `Clone` or `#[transient]`. Those that are not `Clone` are left out.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Position(3), Ammo(5)));
        /// let blueprint = world.blueprint(ship).unwrap();
        /// assert_eq!(blueprint, Blueprint::new().with(Position(3)).with(Ammo(5)));
        /// ```
        fn blueprint(&self, entity: Entity) -> Option<Blueprint<Self>> {
            crate::features::duplicate::assert_copyable::<Self>();
            let core = core_of(self);
            core.entities.index_of(entity).map(|index| Blueprint::of(core, index))
        }

        /// Creates an entity like another: with the components of its [`blueprint`](Self::blueprint) and its tags, and
        /// disabled if it is. What cascades from it is copied too, and the copy has its targets.
        /// Panics if it is dead, or if the registry or a storage is full.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.spawn((Ammo(5),));
        /// let twin = world.duplicate(ship);
        /// assert_eq!(world.get(twin), Some(&Ammo(5)));
        /// ```
        #[doc(alias = "clone_entity")]
        #[track_caller]
        fn duplicate(&mut self, entity: Entity) -> Entity {
            or_panic(self.try_duplicate(entity))
        }

        /// Like [`duplicate`](Self::duplicate), but returns the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let hero = world.spawn((Player,)); // `Player` is `Sparse<1>`
        /// assert!(matches!(world.try_duplicate(hero), Err(Error::StorageFull { .. })));
        /// ```
        fn try_duplicate(&mut self, entity: Entity) -> Result<Entity, Error> {
            crate::features::duplicate::assert_copyable::<Self>();
            crate::features::duplicate::duplicate(core_mut(self), entity)
        }
    };
}
pub(super) use blueprint_methods;
