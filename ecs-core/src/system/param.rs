//! What a system can take, and the simplest parameters.

use core::time::Duration;

use crate::base::queue::{Cursor, Role, Span};
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::declare::sets::{Bool, Flag, Join, Touch, Touches};
use crate::query::{Filter, Query};
use crate::state::core_ptr;
use crate::storage::tracking::Window;
use crate::view::{InSystem, View};

/// When a system runs.
#[derive(Clone, Copy)]
pub struct Context {
    pub window: Window,
    pub dt: Duration,
}

/// The queue that a parameter reads.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only a schedule keeps cursors"))]
#[derive(Clone, Copy)]
pub struct Source {
    /// The id of the event or tracked component.
    pub id: usize,
    /// What is known of the parameter before it has run.
    pub role: Role,
    /// The positions in the queue. The registry must be live, and nothing may write the queue meanwhile.
    pub span: unsafe fn(*mut ()) -> Span,
}

/// A parameter of a system.
///
/// # Safety
///
/// `ACCESS` covers all that `fetch` and its item touch, except what only a structural change writes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system parameter",
    label = "use `View`, `Res`, `ResMut`, `Commands`, `Events`, `EventsMut`, `Removed`, `Dt`, or the registry alone"
)]
pub unsafe trait Param<R: Declared> {
    /// The parameter, borrowing the registry for `'w`.
    type Item<'w>;
    /// `ACCESS` as a type.
    type Touches: Touches;
    /// Whether it is the whole registry.
    type Whole: Bool;

    /// What it borrows.
    const ACCESS: Access;
    /// The queue that its cursor is in. Without one it gets no cursor.
    const QUEUE: Option<Source> = None;

    /// # Safety
    ///
    /// For `'w` the registry is live, nothing else conflicts with `ACCESS`, and nothing else makes a structural change.
    /// If `ACCESS` writes, `registry` may be written.
    unsafe fn fetch<'w>(registry: *mut R, context: &Context, cursor: Option<&'w mut Cursor>) -> Self::Item<'w>;
}

// SAFETY: a view touches what its query and filter do.
unsafe impl<R: Declared, Q: Query<R>, F: Filter<R>> Param<R> for View<'_, R, Q, F> {
    type Item<'w> = View<'w, R, Q, F>;
    type Touches = Join<Q::Touches, F::Touches>;
    type Whole = Flag<false>;

    const ACCESS: Access = Q::ACCESS.filtered(&F::ACCESS);

    #[inline(always)]
    unsafe fn fetch<'w>(registry: *mut R, context: &Context, _: Option<&'w mut Cursor>) -> Self::Item<'w> {
        // SAFETY: the caller's.
        unsafe { View::new(core_ptr(registry), context.window, false, InSystem) }
    }
}

/// A system parameter: the time that this run stands for.
///
/// It is the step under `fixed`, the whole periods that have elapsed under `every`, and otherwise the frame's. Outside
/// a schedule, it is what the last `end_frame` was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dt(pub Duration);

impl Dt {
    /// The time in seconds.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.end_frame(std::time::Duration::from_millis(250));
    /// assert_eq!(world.run(|dt: Dt| dt.secs()), 0.25);
    /// ```
    #[inline]
    pub const fn secs(self) -> f32 {
        self.0.as_secs_f32()
    }
}

// SAFETY: it touches nothing.
unsafe impl<R: Declared> Param<R> for Dt {
    type Item<'w> = Dt;
    type Touches = Touch;
    type Whole = Flag<false>;

    const ACCESS: Access = Access::NONE;

    #[inline(always)]
    unsafe fn fetch<'w>(_: *mut R, context: &Context, _: Option<&'w mut Cursor>) -> Self::Item<'w> {
        Dt(context.dt)
    }
}

// SAFETY: it reads everything.
unsafe impl<R: Declared> Param<R> for &R {
    type Item<'w> = &'w R;
    type Touches = Touch;
    type Whole = Flag<true>;

    const ACCESS: Access = Access::SHARED_REGISTRY;

    #[inline(always)]
    unsafe fn fetch<'w>(registry: *mut R, _: &Context, _: Option<&'w mut Cursor>) -> Self::Item<'w> {
        // SAFETY: the caller's.
        unsafe { &*registry }
    }
}

// SAFETY: it writes everything.
unsafe impl<R: Declared> Param<R> for &mut R {
    type Item<'w> = &'w mut R;
    type Touches = Touch;
    type Whole = Flag<true>;

    const ACCESS: Access = Access::EXCLUSIVE_REGISTRY;

    #[inline(always)]
    unsafe fn fetch<'w>(registry: *mut R, _: &Context, _: Option<&'w mut Cursor>) -> Self::Item<'w> {
        // SAFETY: the caller's.
        unsafe { &mut *registry }
    }
}
