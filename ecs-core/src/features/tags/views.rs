//! The builders that narrow a view by a tag.

use super::{Tag, Tagged, validate_tags};
use crate::declare::Declared;
use crate::query::{Filter, Query};
use crate::view::{FromRegistry, Scope, View};

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'w, R, Q, F, S> {
    /// Keeps only the entities that also have a tag.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let [boss, _] = [world.spawn((Ammo(9),)), world.spawn((Ammo(1),))];
    /// world.tag(boss, "boss");
    /// assert_eq!(world.view::<&Ammo>().tagged("boss").single(), Some(&Ammo(9)));
    /// ```
    #[inline]
    pub fn tagged<'t>(self, tag: impl Into<Tag<'t>>) -> View<'w, R, Q, F, Tagged<'w, S>> {
        self.narrowed(tag.into(), true)
    }

    /// Keeps only the entities that do not have a tag.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let [boss, _] = [world.spawn((Ammo(9),)), world.spawn((Ammo(1),))];
    /// world.tag(boss, "boss");
    /// assert_eq!(world.view::<&Ammo>().not_tagged("boss").single(), Some(&Ammo(1)));
    /// ```
    #[inline]
    pub fn not_tagged<'t>(self, tag: impl Into<Tag<'t>>) -> View<'w, R, Q, F, Tagged<'w, S>> {
        self.narrowed(tag.into(), false)
    }

    #[inline]
    fn narrowed(self, tag: Tag<'_>, wanted: bool) -> View<'w, R, Q, F, Tagged<'w, S>> {
        const { validate_tags::<R>() };
        self.rescoped(|inner, side| Tagged::new(inner, &side.tags, tag, wanted))
    }
}

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>> From<View<'w, R, Q, F, Tagged<'w, FromRegistry>>>
    for View<'w, R, Q, F, Tagged<'w>>
{
    #[inline]
    fn from(view: View<'w, R, Q, F, Tagged<'w, FromRegistry>>) -> Self {
        view.rescoped(|scope, _| scope.plain())
    }
}
