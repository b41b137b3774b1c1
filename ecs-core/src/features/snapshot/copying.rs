//! `clone_from`, for everything but what is transient. Taking a snapshot and restoring one are both this.

use super::Cloning;
use super::transient::{Clearing, KeepingTransient, RewindingLogs};
use crate::declare::{ComponentOf, Declared, EventOf, Op, ResourceOf, Walk, entry};
use crate::features::hooks::{after_rewind, before_rewind};
use crate::state::{core_mut, core_of};

/// A registry whose contents are all `Clone` or `#[transient]`.
pub trait Rewinds: Declared + for<'a> Walk<Copying<'a, Self>> {}

impl<R: Declared + for<'a> Walk<Copying<'a, R>>> Rewinds for R {}

/// `Clone`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Clone`, so a snapshot cannot copy it",
    label = "derive `Clone` for `{Self}`, or declare it `#[transient]`"
)]
pub trait Copied: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Copied for T {}

/// Clones each entry that is not transient.
pub struct Copying<'a, R: Declared>(Cloning<'a, R>);

/// If a destructor panics, the target keeps its entities and some of their components. If a clone panics, it has the
/// source's entities and some of theirs. Hooks run only if it `restores`: a snapshot has no transient resources.
pub(super) fn copy<R: Rewinds>(target: &mut R, source: &R, restores: bool) {
    let (target, source) = (core_mut(target), core_of(source));
    target.abandon_commands();
    R::visit_components(&mut RewindingLogs { target, source });
    if restores {
        before_rewind(target, |entity| source.entities.index_of(entity).is_some());
    }
    R::visit_components(&mut Clearing { target, source });
    let cloning = Cloning::start(target, source);
    R::visit_components(&mut KeepingTransient(cloning.target));
    R::walk(&mut Copying(cloning));
    target.end_copied_frame();
    if restores {
        after_rewind(target);
    }
}

/// Clones one kind of entry, unless it is transient.
macro_rules! cloned {
    ($($Entry:ident: $bound:ident),*) => {$(
        impl<R: Declared, T: $bound<R> + Copied> Op<entry::$Entry<T, false>> for Copying<'_, R> {
            #[inline]
            fn apply(&mut self) {
                Op::<entry::$Entry<T, false>>::apply(&mut self.0);
            }
        }
    )*};
}
cloned!(Component: ComponentOf, Resource: ResourceOf, Event: EventOf);

impl<R: Declared, T> Op<entry::Component<T, true>> for Copying<'_, R> {
    fn apply(&mut self) {}
}

impl<R: Declared, T> Op<entry::Resource<T, true>> for Copying<'_, R> {
    fn apply(&mut self) {}
}

/// The events go, but the queue's position is copied, because those of its readers are.
impl<R: Declared, T: EventOf<R>> Op<entry::Event<T, true>> for Copying<'_, R> {
    fn apply(&mut self) {
        self.0.target.ring_mut::<T>().empty_like(self.0.source.ring::<T>());
    }
}
