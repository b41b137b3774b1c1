use core::fmt;
use core::ops::{Deref, DerefMut};

use super::timeline::Stamp;

/// A view term, and its item: like `&mut T`, but it marks a `Tracked` value as changed only when written through.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// let (hurt, _) = (world.spawn((Health(4),)), world.spawn((Health(9),)));
/// world.end_frame(Default::default());
/// for mut health in world.view_mut::<Mut<Health>>() {
///     if health.0 < 9 {
///         health.0 += 1;
///     }
/// }
/// assert_eq!(world.view::<Entity>().matching::<Changed<Health>>().single(), Some(hurt));
/// ```
pub struct Mut<'a, T> {
    value: &'a mut T,
    stamp: Option<Stamp<'a>>,
}

impl<'a, T> Mut<'a, T> {
    #[inline(always)]
    pub(crate) fn new(value: &'a mut T, stamp: Option<Stamp<'a>>) -> Self {
        Self { value, stamp }
    }
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        if let Some(stamp) = &mut self.stamp {
            stamp.apply();
        }
        self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Mut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
