//! Making one registry a copy of another: all of it for `Clone`, and all that is not transient for a snapshot.

use crate::base::mask::ones;
use crate::declare::{Cloneable, ComponentOf, CopyFn, Declared, EventOf, Op, Probe, ResourceOf, Walk, entry};
use crate::features::hooks::{after_rewind, before_rewind};
use crate::state::{Core, core_mut, core_of};
use crate::storage::tracking::Tracker;

/// Clones each entry into a registry that has the same entities, and none of the components that are cloned.
pub struct Copying<'a, R: Declared, const TRANSIENT_TOO: bool> {
    target: &'a mut Core<R>,
    source: &'a Core<R>,
}

/// The operation of `Clone`.
pub type Cloning<'a, R> = Copying<'a, R, true>;

/// Copies all that is not an entry, which runs no user code.
fn copy_structure<R: Declared>(target: &mut Core<R>, source: &Core<R>, transient_too: bool) {
    target.side.copy_from(&source.side, target.entities.words().max(source.entities.words()));
    target.entities.copy_from(&source.entities);
    target.vacancies.copy_from(&source.vacancies, &source.entities);
    target.clock = source.clock;
    target.copy_stamps(source, transient_too);
    #[cfg(feature = "alloc")]
    target.schedules.copy_from(&source.schedules);
}

impl<R: Declared + for<'a> Walk<Cloning<'a, R>>> Cloning<'_, R> {
    /// `Clone::clone`.
    pub fn cloned(source: &R) -> R {
        let mut target = R::vacant_registry();
        Self::clone_from(&mut target, source);
        target
    }

    /// `Clone::clone_from`. If a clone panics, the target has the source's entities and some of their components.
    pub fn clone_from(target: &mut R, source: &R) {
        let (target, source) = (core_mut(target), core_of(source));
        target.abandon_commands();
        target.drop_components();
        copy_structure(target, source, true);
        #[cfg(feature = "alloc")]
        target.lineage.copy_from(&source.lineage, &source.entities, false);
        R::walk(&mut Copying { target, source });
        target.end_copied_frame();
    }
}

impl<R: Declared + for<'a> Walk<Copying<'a, R, false>>> Probe<R> {
    /// How to take and restore a snapshot.
    pub const COPY_FN: Option<CopyFn<R>> = Some(copy::<R>);
}

/// Takes a snapshot, or if it `restores`, returns to one. Only then do hooks run: a snapshot has no transient resources.
///
/// If a destructor panics, the target keeps its entities and some of their components. If a clone panics, it has the
/// source's entities and some of theirs.
pub fn copy<R: Declared + for<'a> Walk<Copying<'a, R, false>>>(target: &mut R, source: &R, restores: bool) {
    let (target, source) = (core_mut(target), core_of(source));
    target.abandon_commands();
    // The logs of transient removals go back with their readers, who then hear of the values that are dropped here.
    each_component!(|target: &mut Core<R>, source: &Core<R>| {
        if const { R::DECLARATION.items[T::ID].transient } {
            target.column_mut::<T>().tracker.copy_from(&source.column::<T>().tracker, 0);
        }
    });
    if restores {
        before_rewind(target, &|entities, index| entities.is_same_entity(index, &source.entities));
    }
    each_component!(|target: &mut Core<R>, source: &Core<R>| {
        if const { R::DECLARATION.items[T::ID].transient } {
            target.remove_where::<T>(false, |own, index| !own.is_same_entity(index, &source.entities), |_, _| {});
        } else {
            target.remove_all::<T, false>();
        }
    });
    copy_structure(target, source, false);
    #[cfg(feature = "alloc")]
    target.lineage.copy_from(&source.lineage, &source.entities, !restores);
    // The entities and the clock that were copied in know nothing of the transient values that stayed.
    each_component!(|target: &mut Core<R>| {
        if const { R::DECLARATION.items[T::ID].transient } {
            let now = target.clock.now();
            for word in 0..target.entities.words() {
                for index in ones(word, target.holders::<T>(word)) {
                    target.entities.join_bands(index, Core::<R>::band_of::<T>());
                    target.column_mut::<T>().tracker.rewind(index, now);
                }
            }
        }
    });
    R::walk(&mut Copying { target, source });
    target.end_copied_frame();
    if restores {
        after_rewind(target);
    }
}

/// Clones the entries that are or are not transient, under a bound whose error suits the call.
macro_rules! clones {
    ($transient_too:literal: $transient:literal, $Clone:ident) => {
        impl<R: Declared, T: ComponentOf<R> + $Clone> Op<fn(entry::Component<T, $transient>)>
            for Copying<'_, R, $transient_too>
        {
            fn apply(&mut self) {
                self.target.clone_column::<T>(self.source);
            }
        }

        impl<R: Declared, T: ResourceOf<R> + $Clone> Op<fn(entry::Resource<T, $transient>)>
            for Copying<'_, R, $transient_too>
        {
            fn apply(&mut self) {
                self.target.slot_mut::<T>().copy_from(self.source.slot::<T>());
            }
        }

        impl<R: Declared, T: EventOf<R> + $Clone> Op<fn(entry::Event<T, $transient>)>
            for Copying<'_, R, $transient_too>
        {
            fn apply(&mut self) {
                self.target.ring_mut::<T>().copy_from(self.source.ring::<T>());
            }
        }
    };
}

clones!(true: false, Clone);
clones!(true: true, Clone);
clones!(false: false, Cloneable);

impl<R: Declared, T> Op<fn(entry::Component<T, true>)> for Copying<'_, R, false> {}
impl<R: Declared, T> Op<fn(entry::Resource<T, true>)> for Copying<'_, R, false> {}

/// The events go, but the queue's position is copied, because those of its readers are.
impl<R: Declared, T: EventOf<R>> Op<fn(entry::Event<T, true>)> for Copying<'_, R, false> {
    fn apply(&mut self) {
        self.target.ring_mut::<T>().empty_like(self.source.ring::<T>());
    }
}
