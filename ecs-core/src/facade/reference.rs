use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::{Has, Registry};
use crate::base::entity::Entity;
use crate::declare::MapEntities;
use crate::declare::validate::assert_whole;
use crate::query::Query;

/// A handle to the `T` of one entity. It borrows nothing, so it survives any move of the value or the registry.
pub struct ComponentRef<T> {
    entity: Entity,
    component: PhantomData<fn() -> T>,
}

impl<T: 'static> ComponentRef<T> {
    pub(crate) fn new(entity: Entity) -> Self {
        Self { entity, component: PhantomData }
    }

    /// The entity that has the component.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert_eq!(world.reference::<Ammo>(ship).unwrap().entity(), ship);
    /// ```
    pub fn entity(self) -> Entity {
        self.entity
    }

    /// The value, or `None` if the entity has died or has no `T` now.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// let ammo = world.reference::<Ammo>(ship).unwrap();
    /// assert_eq!(ammo.get(&world), Some(&Ammo(5)));
    /// world.destroy(ship);
    /// assert_eq!(ammo.get(&world), None);
    /// ```
    #[inline]
    pub fn get<R: Has<T>, A>(self, registry: &R) -> Option<&T>
    where
        // `A` is named so that `cargo check` looks at it: see `storage::address`.
        &'static T: Query<R, Addresses = A>,
    {
        const { assert_whole::<R, T>() };
        Registry::get(registry, self.entity)
    }

    /// Like [`get`](Self::get), but mutable.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// let ammo = world.reference::<Ammo>(ship).unwrap();
    /// ammo.get_mut(&mut world).unwrap().0 -= 1;
    /// assert_eq!(world.get(ship), Some(&Ammo(4)));
    /// ```
    #[inline]
    pub fn get_mut<R: Has<T>, A>(self, registry: &mut R) -> Option<&mut T>
    where
        &'static T: Query<R, Addresses = A>,
    {
        const { assert_whole::<R, T>() };
        Registry::get_mut(registry, self.entity)
    }
}

copy_for_any!(ComponentRef<T>);

impl<T> MapEntities for ComponentRef<T> {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.entity = map(self.entity);
    }
}

impl<T> PartialEq for ComponentRef<T> {
    fn eq(&self, other: &Self) -> bool {
        self.entity == other.entity
    }
}

impl<T> Eq for ComponentRef<T> {}

impl<T> Hash for ComponentRef<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entity.hash(state);
    }
}

impl<T> fmt::Debug for ComponentRef<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ComponentRef").field(&self.entity).finish()
    }
}
