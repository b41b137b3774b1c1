//! How each single parameter is taken from a registry.

use super::commands::Commands;
use super::dt::Dt;
use super::events::{Events, EventsMut};
use super::param::{Context, Lent, Param, Source, Use, Uses};
use super::removed::Removed;
use super::resources::{Res, ResMut};
use crate::base::queue::AnyQueue;
use crate::declare::access::{Access, COMMANDS};
use crate::declare::{ComponentOf, Declared, EventOf, ResourceOf};
use crate::query::{Filter, Query};
use crate::state::{Core, core_ptr};
use crate::storage::tracking::Tracker;
use crate::view::{InSystem, View};

macro_rules! lent {
    ($([$($generics:tt)*] $Param:ty => $For:ty;)*) => {$(
        // SAFETY: the lifetime that is replaced is the only one for which the type borrows.
        unsafe impl<$($generics)*> Lent for $Param {
            type For<'w> = $For;
        }
    )*};
}

lent! {
    [R: Declared, Q: Query<R>, F: Filter<R>] View<'_, R, Q, F> => View<'w, R, Q, F>;
    [T: 'static] Res<'_, T> => Res<'w, T>;
    [T: 'static] ResMut<'_, T> => ResMut<'w, T>;
    [T: 'static] Events<'_, T> => Events<'w, T>;
    [T: 'static] EventsMut<'_, T> => EventsMut<'w, T>;
    [R, T] Removed<'_, R, T> => Removed<'w, R, T>;
    [R: Declared] Commands<'_, R> => Commands<'w, R>;
    [] Dt => Dt;
    [R: 'static] &R => &'w R;
    [R: 'static] &mut R => &'w mut R;
}

/// Makes each type a parameter, from its access, its source of news, and the expression that fetches it.
macro_rules! singles {
    ($(
        [$($generics:tt)*] $Param:ty: $access:expr, $source:expr, |$registry:pat_param, $context:pat_param| $fetch:expr;
    )*) => {$(
        // SAFETY: each entry touches only what its access names, and what only a structural change writes.
        unsafe impl<R: Declared, $($generics)*> Param<R> for $Param {
            const USES: Uses = Uses::One(Use { access: &$access, source: $source });

            #[inline(always)]
            #[allow(unused_unsafe, reason = "`Dt` borrows nothing")]
            unsafe fn fetch($registry: *mut R, $context: &mut Context<'_>) -> Self {
                // SAFETY: while the result is kept the registry is live, and nothing conflicts with the access.
                unsafe { $fetch }
            }
        }
    )*};
}

singles! {
    [Q: Query<R>, F: Filter<R>] View<'_, R, Q, F>: Q::ACCESS.filtered(&F::ACCESS), None,
        |registry, context| View::new(core_ptr(registry), context.window, false, InSystem);

    [T: ResourceOf<R>] Res<'_, T>: Access::read(T::ID), stamp::<R, T>(), |registry, context| {
        let core = core_ptr(registry);
        let changed = Core::raw_stamp::<T>(core).map(|stamp| (*stamp).is_after(context.window.since));
        Res { value: (*Core::raw_slot::<T>(core)).get(), changed }
    };

    [T: ResourceOf<R>] ResMut<'_, T>: Access::write(T::ID), stamp::<R, T>(), |registry, context| {
        let (core, window) = (core_ptr(registry), context.window);
        let stamp = Core::raw_stamp::<T>(core).map(|stamp| &mut *stamp);
        let changed = stamp.as_ref().map(|stamp| stamp.is_after(window.since));
        ResMut { value: (*Core::raw_slot::<T>(core)).get_mut(), changed, stamp, now: window.now }
    };

    [T: EventOf<R>] Events<'_, T>: Access::read(T::ID), Some(Source::Events(T::ID)), |registry, context| {
        let ring = &*Core::raw_ring::<T>(core_ptr(registry));
        Events::new(ring, context.reading(T::ID, ring.positions()))
    };

    [T: EventOf<R>] EventsMut<'_, T>: Access::write(T::ID), Some(Source::EventsMut(T::ID)), |registry, context| {
        let ring = &mut *Core::raw_ring::<T>(core_ptr(registry));
        let reading = context.reading(T::ID, ring.positions());
        EventsMut::new::<R>(ring, reading)
    };

    // Only a structural change writes the log.
    [T: ComponentOf<R>] Removed<'_, R, T>: Access::NONE, Some(Source::Removals(T::ID)), |registry, context| {
        let log = &*T::Tracker::removals(Core::raw_tracker::<T>(core_ptr(registry))).expect("`T` is tracked");
        Removed::new(log, context.reading(T::ID, log.positions()))
    };

    [] Commands<'_, R>: Access::write(COMMANDS), None, |registry, _| {
        let core = core_ptr(registry);
        Commands { queue: &mut (*core).commands, entities: &(*core).entities, vacancies: &mut (*core).vacancies }
    };

    [] Dt: Access::NONE, None, |_, context| Dt(context.dt);
    [] &R: Access::SHARED_REGISTRY, None, |registry, _| &*registry;
    [] &mut R: Access::EXCLUSIVE_REGISTRY, None, |registry, _| &mut *registry;
}

// SAFETY: the queue is a `Ring`, which owns its events and nothing else.
unsafe impl<T: Send> Send for EventsMut<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for EventsMut<'_, T> {}
// SAFETY: every command is `Send`, and the allocator and the vacancies are integers.
unsafe impl<R: Declared> Send for Commands<'_, R> {}
// SAFETY: a shared borrow of it does nothing.
unsafe impl<R: Declared> Sync for Commands<'_, R> {}

const fn stamp<R: Declared, T: ResourceOf<R>>() -> Option<Source> {
    if R::DECLARATION.items[T::ID].tracked { Some(Source::Stamp) } else { None }
}
