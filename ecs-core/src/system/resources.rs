//! Resources as system parameters.

use core::fmt;
use core::ops::{Deref, DerefMut};

use super::param::{Context, Param};
use crate::base::queue::Cursor;
use crate::declare::access::Access;
use crate::declare::sets::{Flag, Touch};
use crate::declare::{Declared, ResourceOf};
use crate::state::{Core, core_ptr};

/// A system parameter that reads the resource `T`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// assert_eq!(world.run(|score: Res<Score>| score.0), 0);
/// ```
pub struct Res<'w, T>(&'w T);

/// A system parameter that writes the resource `T`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// world.run(|mut score: ResMut<Score>| score.0 += 10);
/// assert_eq!(world.resource::<Score>().0, 10);
/// ```
pub struct ResMut<'w, T>(&'w mut T);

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

// SAFETY: it reads one resource.
unsafe impl<R: Declared, T: ResourceOf<R>> Param<R> for Res<'_, T> {
    type Item<'w> = Res<'w, T>;
    type Touches = Touch<T::Only>;
    type Whole = Flag<false>;

    const ACCESS: Access = Access::read(T::ID);

    #[inline(always)]
    unsafe fn fetch<'w>(registry: *mut R, _: &Context, _: Option<&'w mut Cursor>) -> Self::Item<'w> {
        // SAFETY: the caller's.
        Res(unsafe { &*Core::raw_slot::<T>(core_ptr(registry)) }.get())
    }
}

// SAFETY: it writes one resource.
unsafe impl<R: Declared, T: ResourceOf<R>> Param<R> for ResMut<'_, T> {
    type Item<'w> = ResMut<'w, T>;
    type Touches = Touch<T::Only, T::Only>;
    type Whole = Flag<false>;

    const ACCESS: Access = Access::write(T::ID);

    #[inline(always)]
    unsafe fn fetch<'w>(registry: *mut R, _: &Context, _: Option<&'w mut Cursor>) -> Self::Item<'w> {
        // SAFETY: the caller's.
        ResMut(unsafe { &mut *Core::raw_slot::<T>(core_ptr(registry)) }.get_mut())
    }
}
