//! Resources as system parameters.

use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::storage::tracking::{ResourceStamp, Tick};

/// A resource that the registry or layer `Owner` declares `#[tracked]`.
#[diagnostic::on_unimplemented(
    message = "changes to the resource `{Self}` are not tracked",
    label = "write `#[tracked]` before it in `resources`"
)]
pub trait TrackedIn<Owner> {}

/// A system parameter that reads the resource `T`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// assert_eq!(world.run(|score: Res<Score>| score.0), 0);
/// ```
pub struct Res<'w, T> {
    pub(super) value: &'w T,
    /// `None` unless it is tracked.
    pub(super) changed: Option<bool>,
}

/// A system parameter that writes the resource `T`.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// world.run(|mut score: ResMut<Score>| score.0 += 10);
/// assert_eq!(world.resource::<Score>().0, 10);
/// ```
pub struct ResMut<'w, T> {
    pub(super) value: &'w mut T,
    pub(super) changed: Option<bool>,
    pub(super) stamp: Option<&'w mut ResourceStamp>,
    pub(super) now: Tick,
}

macro_rules! derefs {
    ($($param:ident),*) => {$(
        impl<T> $param<'_, T> {
            /// Whether a `#[tracked]` resource was borrowed mutably since the system last ran, or outside a schedule
            /// since the last `end_frame`. It is true in a system's first run, and a system does not see its own changes.
            ///
            /// `Owner` is inferred. If two registries track the type, name either, as in `is_changed::<World>()`.
            ///
            /// ```
            /// # use ecs_registry::prelude::*;
            /// # #[derive(Default)] struct Gold(u32);
            /// registry! { struct World { capacity: 8, components: {}, resources: { #[tracked] Gold } } }
            ///
            /// let mut world = World::new();
            /// world.end_frame(Default::default());
            /// assert!(!world.run(|gold: Res<Gold>| gold.is_changed()));
            /// world.resource_mut::<Gold>().0 += 5;
            /// assert!(world.run(|gold: Res<Gold>| gold.is_changed()));
            /// ```
            #[inline]
            #[track_caller]
            pub fn is_changed<Owner>(&self) -> bool
            where
                T: TrackedIn<Owner>,
            {
                self.changed.expect("another registry tracks this resource, but this one does not; declare it `#[tracked]`")
            }
        }

        impl<T> Deref for $param<'_, T> {
            type Target = T;

            #[inline(always)]
            fn deref(&self) -> &T {
                self.value
            }
        }

        impl<T: fmt::Debug> fmt::Debug for $param<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.value.fmt(f)
            }
        }
    )*};
}
derefs!(Res, ResMut);

impl<T> DerefMut for ResMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        if let Some(stamp) = &mut self.stamp {
            stamp.set(self.now);
        }
        self.value
    }
}
