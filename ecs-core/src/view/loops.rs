//! Calling a closure for a view's matches, and counting them.

use super::{Scope, View};
use crate::declare::Declared;
use crate::query::{Filter, Query};

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    /// Calls `visit` with each item. This is the fastest loop: runs of neighbouring entities are vectorised.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(3), Velocity(2)));
    /// world.view_mut::<(&mut Position, &Velocity)>().each(|(position, velocity)| position.0 += velocity.0);
    /// assert_eq!(world.get(ship), Some(&Position(5)));
    /// ```
    #[inline(always)]
    pub fn each<'a>(&'a mut self, visit: impl FnMut(Q::Item<'a>)) {
        profile!(self.count_pass(crate::state::Pass::Lend));
        self.lend_each(visit);
    }

    /// Calls `visit` once for every two matches, with the lower index first.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Position(0),), (Position(1),), (Position(5),)]);
    /// let mut gaps = Vec::new();
    /// world.view::<&Position>().each_pair(|a, b| gaps.push(b.0 - a.0));
    /// assert_eq!(gaps, [1, 5, 4]);
    /// ```
    #[inline]
    pub fn each_pair(&mut self, visit: impl for<'a> FnMut(Q::Item<'a>, Q::Item<'a>)) {
        profile!(self.count_pass(crate::state::Pass::LendPairs));
        self.lend_pairs(visit);
    }

    /// The number of matches. It reads only presence bits, and marks nothing as changed.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn_batch([(Ammo(5),), (Ammo(2),)]);
    /// assert_eq!(world.view::<&Ammo>().count(), 2);
    /// ```
    #[inline]
    pub fn count(&self) -> usize {
        profile!(self.count_pass(crate::state::Pass::Count));
        self.count_matches()
    }

    /// Whether nothing matches.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(5),));
    /// assert!(world.view::<(&Ammo, &Health)>().is_empty());
    /// ```
    #[inline]
    pub fn is_empty(&self) -> bool {
        profile!(self.count_pass(crate::state::Pass::Count));
        self.next_word(0).is_none()
    }
}
