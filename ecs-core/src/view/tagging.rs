//! The builders that narrow a view by a tag.

use super::{FromRegistry, Scope, View};
use crate::query::{Filter, Query};
use crate::registry::Declared;
use crate::tags::{Tag, Tagged, validate_tags};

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
        // SAFETY: only a structural change writes the tags, and the new view takes over the borrow of this one.
        unsafe {
            let scope = Tagged::new(self.scope, &(*self.core).tags, tag, wanted);
            View::new(self.core, self.window, self.include_disabled, scope)
        }
    }
}

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>> From<View<'w, R, Q, F, Tagged<'w, FromRegistry>>>
    for View<'w, R, Q, F, Tagged<'w>>
{
    #[inline]
    fn from(view: View<'w, R, Q, F, Tagged<'w, FromRegistry>>) -> Self {
        // SAFETY: it takes over the borrow of the view that it consumes.
        unsafe { View::new(view.core, view.window, view.include_disabled, view.scope.plain()) }
    }
}
