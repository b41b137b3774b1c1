//! Making one view from another.

use super::{FromRegistry, InSystem, Scope, View, Whole};
use crate::declare::{ComponentOf, Declared};
use crate::query::{Filter, Query, With, Without};
use crate::storage::tracking::Window;

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'w, R, Q, F, S> {
    /// Keeps only the entities that also have a `T`.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(1),));
    /// world.spawn((Ammo(5), Player));
    /// assert_eq!(world.view::<&Ammo>().with::<Player>().single(), Some(&Ammo(5)));
    /// ```
    #[inline(always)]
    pub fn with<T: ComponentOf<R>>(self) -> View<'w, R, Q, F::And<With<T>>, S>
    where
        S: Whole,
    {
        self.matching()
    }

    /// Keeps only the entities that have no `T`.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(1),));
    /// world.spawn((Ammo(5), Player));
    /// assert_eq!(world.view::<&Ammo>().without::<Player>().single(), Some(&Ammo(1)));
    /// ```
    #[inline(always)]
    pub fn without<T: ComponentOf<R>>(self) -> View<'w, R, Q, F::And<Without<T>>, S>
    where
        S: Whole,
    {
        self.matching()
    }

    /// Keeps only the entities that also pass a filter.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.create();
    /// world.spawn((Player,));
    /// world.spawn((Frozen,));
    /// assert_eq!(world.view::<Entity>().matching::<Or<(With<Player>, With<Frozen>)>>().count(), 2);
    /// ```
    #[inline(always)]
    pub fn matching<G: Filter<R>>(self) -> View<'w, R, Q, F::And<G>, S>
    where
        S: Whole,
    {
        // Evaluated here, a failed check is reported with the line of the call.
        const { G::ACCESS.assert_tracked::<R>() };
        self.refiltered()
    }

    /// Also visits disabled entities.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.set_enabled(ship, false);
    /// assert!(world.view::<&Ammo>().include_disabled().contains(ship));
    /// ```
    #[inline(always)]
    pub fn include_disabled(self) -> Self {
        // Such a view saw the changes to disabled entities as they happened.
        let window = Window::between(self.window.since, self.window.now);
        // SAFETY: the new view takes over the borrow of this one, which covers disabled entities too.
        unsafe { Self::new(self.core, window, true, self.start.scope) }
    }

    /// A shorter-lived copy, to give to a builder or a function while keeping this view.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(5), Frozen));
    /// let mut guns = world.view_mut::<&mut Ammo>();
    /// guns.reborrow().with::<Frozen>().each(|ammo| ammo.0 = 0);
    /// assert_eq!(guns.single(), Some(&Ammo(0)));
    /// ```
    #[inline(always)]
    pub fn reborrow(&mut self) -> View<'_, R, Q, F, S> {
        View { ..*self }
    }
}

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>> From<View<'w, R, Q, F, FromRegistry>> for View<'w, R, Q, F> {
    #[inline(always)]
    fn from(view: View<'w, R, Q, F, FromRegistry>) -> Self {
        view.rescoped(|_, _| InSystem)
    }
}
