//! What a system can take.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;
use core::time::Duration;

use crate::base::queue::{Positions, Reading};
use crate::declare::Declared;
use crate::declare::access::{Access, COMMANDS, assert_tracked};
use crate::declare::validate::validate_commands;
use crate::state::Core;
#[cfg(feature = "alloc")]
use crate::state::progress::SystemProgress;
use crate::storage::tracking::Window;

/// The error of a system that returns a `Result`.
#[cfg(feature = "alloc")]
pub type Failure = Box<dyn core::error::Error + Send + Sync>;

/// What one run of a system is given besides the registry.
pub struct Context<'a> {
    pub(crate) window: Window,
    pub(crate) dt: Duration,
    /// Its cursors, and whether they are those of a system round it that has the whole registry. It is a pointer
    /// because a system that takes `&mut R` may free them, and never looks at them.
    #[cfg(feature = "alloc")]
    place: Option<(*const SystemProgress, bool)>,
    borrow: PhantomData<&'a ()>,
}

impl<'a> Context<'a> {
    /// With no cursors: it reads what is new since the last `end_frame`.
    #[inline]
    pub(crate) fn new(window: Window, dt: Duration) -> Self {
        Self {
            window,
            dt,
            #[cfg(feature = "alloc")]
            place: None,
            borrow: PhantomData,
        }
    }

    /// Of a system that is run on its own, by whoever has the registry.
    #[inline]
    pub(super) fn within<R: Declared>(core: &Core<R>) -> Self {
        Self {
            #[cfg(feature = "alloc")]
            place: core.schedules.lent_place().map(|place| (core::ptr::from_ref(place), true)),
            ..Self::new(core.window(), core.dt())
        }
    }

    /// Of a scheduled system's run at the tick `now`.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn scheduled(place: &'a SystemProgress, now: u64, dt: Duration) -> Self {
        let window = Window { since: place.last_run, now, missed: place.missed.as_slice() };
        Self { place: Some((place, false)), ..Self::new(window, dt) }
    }

    /// What the system is owed by the queue of this id.
    ///
    /// # Safety
    ///
    /// What the context borrows is live for `'w`.
    #[inline]
    pub(super) unsafe fn reading<'w>(&self, _queue: usize, positions: &Positions) -> Reading<'w> {
        #[cfg(feature = "alloc")]
        if let Some((place, is_lent)) = self.place
            // SAFETY: it is live for `'w`, and while a system runs only its atomics are written.
            && let Some(cursor) = unsafe { &*place }.cursor(_queue)
        {
            return cursor.reading(is_lent);
        }
        Reading::of_frame(positions)
    }
}

/// The borrows of a parameter. They stay a tree: merged into one `Access`, one view's filter would vouch for another.
#[derive(Clone, Copy)]
pub enum Uses {
    /// Of a single parameter.
    One(Use),
    /// Of each part of a tuple or a struct.
    Many(&'static [Uses]),
}

#[derive(Clone, Copy)]
pub struct Use {
    pub access: &'static Access,
    /// What it remembers its place in, besides what its change filters watch.
    pub source: Option<Source>,
}

impl Use {
    const fn assert_sound<R: Declared>(&self) {
        self.access.assert_sound::<R>();
        self.access.assert_tracked::<R>();
        if let Some(Source::Removals(id)) = self.source {
            assert_tracked::<R>(id);
        }
        if self.access.writes(COMMANDS) && !self.access.is_whole() {
            validate_commands::<R>();
        }
    }
}

impl Uses {
    /// Fails the build if the registry cannot serve a single parameter, or if two clash, however deep they lie.
    pub(crate) const fn assert_sound<R: Declared>(&self) {
        let mut parts = match *self {
            Self::One(one) => return one.assert_sound::<R>(),
            Self::Many(parts) => parts,
        };
        while let [part, rest @ ..] = parts {
            part.assert_sound::<R>();
            part.assert_beside::<R>(&Self::Many(rest));
            parts = rest;
        }
    }

    const fn assert_beside<R: Declared>(&self, other: &Self) {
        match (self, other) {
            (Self::One(one), Self::One(other)) => one.access.assert_beside::<R>(other.access),
            (&Self::Many(mut parts), other) | (other, &Self::Many(mut parts)) => {
                while let [part, rest @ ..] = parts {
                    part.assert_beside::<R>(other);
                    parts = rest;
                }
            }
        }
    }

    /// The single parameters, in the order that they are fetched.
    #[cfg(feature = "alloc")]
    pub(crate) fn singles(&'static self) -> alloc::vec::Vec<&'static Use> {
        match self {
            Self::One(one) => alloc::vec![one],
            Self::Many(parts) => parts.iter().flat_map(Self::singles).collect(),
        }
    }
}

/// What a parameter finds news in, with the id of the item.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only a schedule keeps cursors"))]
#[derive(Clone, Copy)]
pub enum Source {
    /// Events that it reads.
    Events(usize),
    /// Events that it may read, or only send.
    EventsMut(usize),
    /// The log of a tracked component.
    Removals(usize),
    /// The stamp of a tracked resource.
    Stamp,
}

/// A parameter with the lifetime of its borrow made a variable, so that a system can be asked to accept any.
///
/// # Safety
///
/// All that a `For<'w>` borrows from a registry or a [`Context`], it borrows for `'w`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system parameter",
    label = "use `View`, `Res`, `ResMut`, `Commands`, `Events`, `EventsMut`, `Removed`, `Dt`, or the registry alone"
)]
pub unsafe trait Lent {
    /// The parameter, borrowing for `'w`.
    type For<'w>;
}

/// A parameter of a system.
///
/// # Safety
///
/// `USES` covers all that `fetch` and its result touch, except what only a structural change writes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system parameter",
    label = "use `View`, `Res`, `ResMut`, `Commands`, `Events`, `EventsMut`, `Removed`, `Dt`, or the registry alone"
)]
pub unsafe trait Param<R: Declared>: Sized {
    /// What it borrows.
    const USES: Uses;

    /// # Safety
    ///
    /// For as long as the result is kept, the registry and what the context borrows are live, nothing conflicts with
    /// `USES`, not even another part of it, and nothing else makes a structural change. If `USES` writes, `registry`
    /// may be written.
    unsafe fn fetch(registry: *mut R, context: &mut Context<'_>) -> Self;
}

macro_rules! tuple {
    ($(($P:ident $field:tt))*) => {
        // SAFETY: each element borrows for `'w`.
        unsafe impl<$($P: Lent),*> Lent for ($($P,)*) {
            type For<'w> = ($($P::For<'w>,)*);
        }

        // SAFETY: it touches what its elements do.
        unsafe impl<R: Declared, $($P: Param<R>),*> Param<R> for ($($P,)*) {
            const USES: Uses = Uses::Many(&[$($P::USES),*]);

            #[inline(always)]
            #[allow(unused_variables, unused_unsafe, clippy::unused_unit, reason = "the empty tuple")]
            unsafe fn fetch(registry: *mut R, context: &mut Context<'_>) -> Self {
                // SAFETY: nothing conflicts with the tuple's uses, so nothing conflicts with an element's.
                unsafe { ($($P::fetch(registry, context),)*) }
            }
        }
    };
}

each_tuple!(tuple);
