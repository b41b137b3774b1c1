//! What a system can take.

use core::slice;
use core::time::Duration;

use crate::base::entity::Entity;
use crate::base::queue::{Cursor, Role, Span};
use crate::declare::Declared;
use crate::declare::access::{Access, COMMANDS, assert_tracked};
use crate::declare::validate::validate_commands;
#[cfg(feature = "alloc")]
use crate::storage::tracking::KeptRemovals;
use crate::storage::tracking::Window;

/// What one run of a system is given besides the registry.
pub struct Context<'a> {
    pub(crate) window: Window,
    pub(crate) dt: Duration,
    /// One for each parameter that reads a queue, in order, or outside a schedule none.
    cursors: slice::IterMut<'a, Cursor>,
    /// One for each `Removed`, in order, or unless the system keeps removals none.
    #[cfg(feature = "alloc")]
    pub(crate) kept: slice::Iter<'a, KeptRemovals>,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(window: Window, dt: Duration, cursors: &'a mut [Cursor]) -> Self {
        Self {
            window,
            dt,
            cursors: cursors.iter_mut(),
            #[cfg(feature = "alloc")]
            kept: [].iter(),
        }
    }

    /// What the next `Removed` kept while the system was skipped, and how many removals it missed.
    ///
    /// # Safety
    ///
    /// What the context borrows is live for `'w`.
    #[inline]
    pub(super) unsafe fn next_kept<'w>(&mut self) -> Option<(&'w [Entity], usize)> {
        #[cfg(feature = "alloc")]
        if let Some(kept) = self.kept.next().filter(|kept| kept.skipped) {
            // SAFETY: it is live for `'w`, and nothing writes it while a system runs.
            return Some((unsafe { &*core::ptr::from_ref(kept.entities.as_slice()) }, kept.missed));
        }
        None
    }

    /// The cursor of the next parameter that reads a queue.
    ///
    /// # Safety
    ///
    /// What the context borrows is live for `'w`.
    #[inline]
    pub(super) unsafe fn next_cursor<'w>(&mut self) -> Option<&'w mut Cursor> {
        // SAFETY: the cursor is live for `'w`, and is given out once.
        self.cursors.next().map(|cursor| unsafe { &mut *core::ptr::from_mut(cursor) })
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
    /// The queue that its cursor is in. Without one it gets no cursor.
    pub source: Option<Source>,
}

impl Use {
    const fn assert_sound<R: Declared>(&self) {
        self.access.assert_sound::<R>();
        self.access.assert_tracked::<R>();
        if let Some(Source { id, is_log: true, .. }) = self.source {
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

/// The queue that a parameter reads.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only a schedule keeps cursors"))]
#[derive(Clone, Copy)]
pub struct Source {
    /// The id of the event or tracked component.
    pub id: usize,
    /// Whether it is a component's log of removals.
    pub is_log: bool,
    /// What is known of the parameter before it has run.
    pub role: Role,
    /// The positions in the queue. The registry must be live, and nothing may write the queue meanwhile.
    pub span: unsafe fn(*mut ()) -> Span,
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
