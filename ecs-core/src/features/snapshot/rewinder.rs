use core::fmt;

use super::copying::copy;
use super::{Rewinds, Snapshot};
use crate::declare::{CopyFn, Declared, Probe};

impl<R: Rewinds> Probe<R> {
    /// How to copy a registry for a snapshot.
    pub const REWIND: Option<CopyFn<R>> = Some(copy::<R>);
}

/// Snapshots for a tool that cannot ask for the bound `Restorable`, from
/// [`Introspect::rewinder`](crate::api::Introspect::rewinder). Its methods do what those of
/// [`Registry`](crate::api::Registry) do, except that the advisor does not count them as the game's work.
pub struct Rewinder<R>(CopyFn<R>);

copy_for_any!(Rewinder<R>);

impl<R: Declared> Rewinder<R> {
    pub(crate) fn new() -> Option<Self> {
        R::REWIND_FN.map(Self)
    }

    /// A copy of everything that is not `#[transient]`.
    #[must_use]
    pub fn snapshot(self, registry: &R) -> Snapshot<R> {
        let mut snapshot = Snapshot::vacant();
        self.snapshot_into(registry, &mut snapshot);
        snapshot
    }

    /// The same, in the memory of an old one.
    pub fn snapshot_into(self, registry: &R, snapshot: &mut Snapshot<R>) {
        snapshot.refill_by(self.0, registry);
        profile!(crate::state::core_of(registry).uncount_copy());
    }

    /// Returns to the state of a snapshot.
    #[track_caller]
    pub fn restore(self, registry: &mut R, snapshot: &Snapshot<R>) {
        self.0(registry, snapshot.state(), true);
        profile!(crate::state::core_of(registry).uncount_copy());
    }
}

impl<R: Declared> fmt::Debug for Rewinder<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rewinder<{}>", R::DECLARATION.name)
    }
}
