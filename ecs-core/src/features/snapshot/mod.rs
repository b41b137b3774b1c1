//! Copying a registry's state aside, and back.

#![forbid(unsafe_code)]

mod copying;

use core::fmt;

pub use copying::{Cloning, Copying, copy};

use crate::declare::{CopyFn, Declared};
use crate::state::core_of;

/// The state of a registry at one moment, from [`Registry::snapshot`](crate::api::Registry::snapshot).
///
/// It holds everything that is not `#[transient]`: handles, the next handle, components, tags, resources, events,
/// change records and timers. It lives in the same kind of memory as its registry, so under `Inline` it needs no
/// allocator.
pub struct Snapshot<R: Declared> {
    /// Its transient columns are empty and its transient resources vacant, so user code never gets it.
    state: R,
    /// False after a `Clone` or `Drop` panicked halfway through filling it.
    whole: bool,
    /// With this, a snapshot needs no bound: that it exists shows that its registry can be restored.
    copy: CopyFn<R>,
}

impl<R: Declared> Snapshot<R> {
    pub(crate) fn of(registry: &R, copy: CopyFn<R>) -> Self {
        let mut snapshot = Self { state: R::vacant_registry(), whole: false, copy };
        snapshot.refill(registry);
        snapshot
    }

    pub(crate) fn refill(&mut self, registry: &R) {
        self.whole = false;
        (self.copy)(&mut self.state, registry, false);
        self.whole = true;
    }

    #[track_caller]
    pub(crate) fn restore(&self, registry: &mut R) {
        (self.copy)(registry, self.state(), true);
    }

    #[track_caller]
    pub(crate) fn state(&self) -> &R {
        assert!(self.whole, "this snapshot is incomplete: a panic interrupted `snapshot_into`; fill it again first");
        &self.state
    }
}

impl<R: Declared> Clone for Snapshot<R> {
    fn clone(&self) -> Self {
        Self::of(self.state(), self.copy)
    }

    fn clone_from(&mut self, source: &Self) {
        self.refill(source.state());
    }
}

impl<R: Declared> fmt::Debug for Snapshot<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("registry", &R::DECLARATION.name)
            .field("entities", &core_of(&self.state).entities.len())
            .finish_non_exhaustive()
    }
}
