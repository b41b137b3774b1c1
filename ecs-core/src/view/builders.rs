//! Making one view from another.

use super::scope::Whole;
use super::{FromRegistry, InSystem, Scope, View};
use crate::query::{Filter, Query, With, Without};
use crate::registry::{ComponentOf, Declared};

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'w, R, Q, F, S> {
    /// Keeps only the entities that also have a `T`.
    #[inline(always)]
    pub fn with<T: ComponentOf<R>>(self) -> View<'w, R, Q, F::And<With<T>>, S>
    where
        S: Whole,
    {
        self.matching()
    }

    /// Keeps only the entities that have no `T`.
    #[inline(always)]
    pub fn without<T: ComponentOf<R>>(self) -> View<'w, R, Q, F::And<Without<T>>, S>
    where
        S: Whole,
    {
        self.matching()
    }

    /// Keeps only the entities that also pass a filter.
    #[inline(always)]
    pub fn matching<G: Filter<R>>(self) -> View<'w, R, Q, F::And<G>, S>
    where
        S: Whole,
    {
        // SAFETY: this view borrows the whole registry, so nothing can conflict with what the new filter reads.
        unsafe { View::new(self.core, self.window, self.include_disabled, self.scope) }
    }

    /// Also visits disabled entities.
    #[inline(always)]
    pub fn include_disabled(self) -> Self {
        Self { include_disabled: true, ..self }
    }

    /// A shorter-lived copy, to give to a builder or a function while keeping this view.
    #[inline(always)]
    pub fn reborrow(&mut self) -> View<'_, R, Q, F, S> {
        View { ..*self }
    }
}

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>> From<View<'w, R, Q, F, FromRegistry>> for View<'w, R, Q, F> {
    #[inline(always)]
    fn from(view: View<'w, R, Q, F, FromRegistry>) -> Self {
        // SAFETY: it takes over the borrow of the view that it consumes.
        unsafe { View::new(view.core, view.window, view.include_disabled, InSystem) }
    }
}
