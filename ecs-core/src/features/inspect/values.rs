//! What can be done with the storage of one component.

use crate::base::entity::Entity;
use crate::declare::validate::assert_whole;
use crate::declare::{ComponentOf, Declared};
use crate::state::RawOf;
pub use crate::state::Values;
use crate::storage::address::Address;
use crate::storage::tracking::Tracker;
use crate::storage::{Contiguous, RawStorage};
use crate::view::View;

impl<R: Declared, T: ComponentOf<R>> Values<R, T> {
    /// The number of values.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(5),));
    /// assert_eq!(world.storage::<Ammo>().len(), 1);
    /// ```
    pub fn len(&self) -> usize {
        self.core.count::<T>()
    }

    /// Whether there are none.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Player,));
    /// assert!(world.storage::<Ammo>().is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

// `A` is named so that `cargo check` looks at it: see `storage::address`.
impl<R: Declared, T: ComponentOf<R>, A> Values<R, T>
where
    <RawOf<R, T> as RawStorage>::Address: Address<Check = A>,
{
    /// The value of an entity, or `None` if it is dead or has none.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert_eq!(world.storage::<Ammo>().get(ship), Some(&Ammo(5)));
    /// ```
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        const { assert_whole::<R, T>() };
        profile!(self.core.count_lookup::<T>(entity, true));
        self.core.value(self.core.entities.index_of(entity)?)
    }

    /// Like [`get`](Self::get), but mutable.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.storage_mut::<Ammo>().get_mut(ship).unwrap().0 -= 1;
    /// assert_eq!(world.get(ship), Some(&Ammo(4)));
    /// ```
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        const { assert_whole::<R, T>() };
        profile!(self.core.count_lookup::<T>(entity, true));
        self.core.value_mut(self.core.entities.index_of(entity)?)
    }

    /// The values, in ascending entity index.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Ammo(5),), (Ammo(2),)]);
    /// assert!(world.storage::<Ammo>().iter().eq([&Ammo(5), &Ammo(2)]));
    /// ```
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        const { assert_whole::<R, T>() };
        View::<R, &T, (), _>::shared(&self.core).include_disabled().into_iter()
    }

    /// Like [`iter`](Self::iter), but mutable.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.storage_mut::<Ammo>().iter_mut().for_each(|ammo| ammo.0 *= 2);
    /// assert_eq!(world.get(ship), Some(&Ammo(10)));
    /// ```
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        const { assert_whole::<R, T>() };
        View::<R, &mut T, (), _>::exclusive(&mut self.core).include_disabled().into_iter()
    }
}

impl<R: Declared, T: ComponentOf<R>> Values<R, T> {
    /// Every value: in ascending entity index under `Sparse`, and under `Packed` in an order that follows from the
    /// additions and removals. A clone and a restore keep that order; a load does not.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Ammo(5),), (Ammo(2),)]);
    /// assert!(world.storage::<Ammo>().as_slice().contains(&Ammo(2)));
    /// ```
    #[inline]
    pub fn as_slice(&self) -> &[T]
    where
        T::Storage: Contiguous<T>,
    {
        profile!(self.core.count_slice::<T>());
        self.core.column::<T>().storage.rows().1
    }

    /// Like [`as_slice`](Self::as_slice), but mutable. Every `Tracked` value counts as changed.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.storage_mut::<Ammo>().as_mut_slice().fill(Ammo(20));
    /// assert_eq!(world.get(ship), Some(&Ammo(20)));
    /// ```
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T]
    where
        T::Storage: Contiguous<T>,
    {
        profile!(self.core.count_slice::<T>());
        let now = self.core.clock.now();
        let column = self.core.column_mut::<T>();
        column.storage.rows().0.iter().for_each(|&index| column.tracker.record_changed(index as usize, now));
        column.storage.values_mut()
    }

    /// The entity of each value, in the order of [`as_slice`](Self::as_slice).
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// let guns = world.storage::<Ammo>();
    /// assert!(guns.entities().zip(guns.as_slice()).eq([(ship, &Ammo(5))]));
    /// ```
    #[inline]
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity> + DoubleEndedIterator + Clone
    where
        T::Storage: Contiguous<T>,
    {
        profile!(self.core.count_slice::<T>());
        self.core.column::<T>().storage.rows().0.iter().map(|&index| self.core.entities.entity_at(index as usize))
    }
}
