//! Reaching particular entities through a view.

use super::{Scope, View};
use crate::base::entity::Entity;
use crate::base::mask::{BITS, Spot, ones};
use crate::declare::Declared;
use crate::query::{Filter, Query};

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'w, R, Q, F, S> {
    /// The index of an entity that matches, and a state to get its item from.
    #[inline(always)]
    fn locate(&self, entity: Entity) -> Option<(Q::State, usize)> {
        profile!(self.count_lookup(entity));
        // SAFETY: nothing writes the allocator while a view lives.
        let index = unsafe { (*self.core).entities.index_of(entity) }?;
        let mut join = self.join();
        // SAFETY: the view is borrowed, and the entity is alive.
        unsafe { join.holds(index) }.then(|| (*join.query(), index))
    }

    /// The same for the only match.
    #[inline]
    fn locate_single(&self) -> Option<(Q::State, usize)> {
        profile!(self.count_pass(crate::state::Pass::Lend));
        let mut join = self.join();
        // SAFETY: the view is borrowed.
        let (word, bits) = unsafe { join.next_word(0) }?;
        // SAFETY: as above, and the pass moves up.
        if !bits.is_power_of_two() || unsafe { join.next_word((word + 1) * BITS) }.is_some() {
            return None;
        }
        Some((*join.query(), ones(word, bits).next()?))
    }

    /// Whether an entity matches.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert!(world.view::<&Ammo>().contains(ship) && !world.view::<&Health>().contains(ship));
    /// ```
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.locate(entity).is_some()
    }

    /// The item of an entity that matches, with `&mut T` and `Mut<T>` as `&T`.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert_eq!(world.view::<&Ammo>().get(ship), Some(&Ammo(5)));
    /// assert_eq!(world.view::<&Ammo>().with::<Player>().get(ship), None);
    /// ```
    #[inline(always)]
    pub fn get(&self, entity: Entity) -> Option<Q::Shared<'w, '_>> {
        let (mut state, index) = self.locate(entity)?;
        // SAFETY: the entity matches, and the view is borrowed.
        Some(unsafe { Q::shared(&mut state, Spot::of(index)) })
    }

    /// The item of an entity that matches.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.view_mut::<&mut Ammo>().get_mut(ship).unwrap().0 -= 1;
    /// assert_eq!(world.get(ship), Some(&Ammo(4)));
    /// ```
    #[inline(always)]
    pub fn get_mut(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        self.reborrow().into_item(entity)
    }

    #[inline(always)]
    pub(crate) fn into_item(self, entity: Entity) -> Option<Q::Item<'w>> {
        let (mut state, index) = self.locate(entity)?;
        // SAFETY: the entity matches, and the view is consumed.
        Some(unsafe { Q::item(&mut state, Spot::of(index)) })
    }

    /// The items of several entities at once, or `None` if one does not match or is given twice.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let (ship, depot) = (world.spawn((Ammo(0),)), world.spawn((Ammo(20),)));
    /// let mut guns = world.view_mut::<&mut Ammo>();
    /// let [empty, full] = guns.get_disjoint_mut([ship, depot]).unwrap();
    /// std::mem::swap(empty, full);
    /// assert_eq!(guns.get(ship), Some(&Ammo(20)));
    /// assert!(guns.get_disjoint_mut([ship, ship]).is_none());
    /// ```
    #[inline]
    pub fn get_disjoint_mut<const N: usize>(&mut self, entities: [Entity; N]) -> Option<[Q::Item<'_>; N]> {
        let distinct = (0..N).all(|at| !entities[..at].contains(&entities[at]));
        if !distinct || !entities.iter().all(|&entity| self.contains(entity)) {
            return None;
        }
        // SAFETY: the entities match, live handles that differ have different indices, and the view is borrowed
        // exclusively.
        Some(entities.map(|entity| unsafe { Q::item(self.join().query(), Spot::of(entity.index() as usize)) }))
    }

    /// The item of the only match, with `&mut T` and `Mut<T>` as `&T`, or `None` if there are none or several.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(5),));
    /// assert_eq!(world.view::<&Ammo>().single(), Some(&Ammo(5)));
    /// world.spawn((Ammo(6),));
    /// assert_eq!(world.view::<&Ammo>().single(), None);
    /// ```
    #[inline]
    pub fn single(&self) -> Option<Q::Shared<'w, '_>> {
        let (mut state, index) = self.locate_single()?;
        // SAFETY: the entity matches, and the view is borrowed.
        Some(unsafe { Q::shared(&mut state, Spot::of(index)) })
    }

    /// The item of the only match, or `None` if there are none or several.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5), Player));
    /// world.view_mut::<&mut Ammo>().with::<Player>().single_mut().unwrap().0 -= 1;
    /// assert_eq!(world.get(ship), Some(&Ammo(4)));
    /// ```
    #[inline]
    pub fn single_mut(&mut self) -> Option<Q::Item<'_>> {
        let (mut state, index) = self.locate_single()?;
        // SAFETY: the entity matches, and the view is borrowed exclusively.
        Some(unsafe { Q::item(&mut state, Spot::of(index)) })
    }
}
