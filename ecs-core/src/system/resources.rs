//! Resources as system parameters.

use core::fmt;
use core::ops::{Deref, DerefMut};

/// A system parameter that reads the resource `T`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// assert_eq!(world.run(|score: Res<Score>| score.0), 0);
/// ```
pub struct Res<'w, T>(pub(super) &'w T);

/// A system parameter that writes the resource `T`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// world.run(|mut score: ResMut<Score>| score.0 += 10);
/// assert_eq!(world.resource::<Score>().0, 10);
/// ```
pub struct ResMut<'w, T>(pub(super) &'w mut T);

macro_rules! derefs {
    ($($param:ident),*) => {$(
        impl<T> Deref for $param<'_, T> {
            type Target = T;

            #[inline(always)]
            fn deref(&self) -> &T {
                self.0
            }
        }

        impl<T: fmt::Debug> fmt::Debug for $param<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
derefs!(Res, ResMut);

impl<T> DerefMut for ResMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}
