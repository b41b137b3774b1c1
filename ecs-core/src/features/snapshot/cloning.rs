//! `Clone` for a registry.

use crate::declare::{ComponentOf, Declared, EventOf, Op, ResourceOf, SideState, Walk, entry};
use crate::state::{Core, core_mut, core_of};

/// Copies each entry of one registry into another that has the same entities and no components.
pub struct Cloning<'a, R: Declared> {
    pub(crate) target: &'a mut Core<R>,
    pub(crate) source: &'a Core<R>,
}

impl<'a, R: Declared> Cloning<'a, R> {
    /// Copies all that is not an entry, which runs no user code. The columns that the walk will fill must be empty.
    pub(crate) fn start(target: &'a mut Core<R>, source: &'a Core<R>) -> Self {
        target.side.copy_from(&source.side, target.entities.words().max(source.entities.words()));
        target.entities.copy_from(&source.entities);
        target.vacancies.copy_from(&source.vacancies, &source.entities);
        target.clock = source.clock;
        #[cfg(feature = "alloc")]
        target.schedules.copy_from(&source.schedules);
        Self { target, source }
    }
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
        R::walk(&mut Cloning::start(target, source));
        target.end_copied_frame();
    }
}

impl<R: Declared, T: ComponentOf<R> + Clone, const X: bool> Op<entry::Component<T, X>> for Cloning<'_, R> {
    fn apply(&mut self) {
        self.target.clone_column::<T>(self.source);
    }
}

impl<R: Declared, T: ResourceOf<R> + Clone, const X: bool> Op<entry::Resource<T, X>> for Cloning<'_, R> {
    fn apply(&mut self) {
        self.target.slot_mut::<T>().copy_from(self.source.slot::<T>());
    }
}

impl<R: Declared, T: EventOf<R> + Clone, const X: bool> Op<entry::Event<T, X>> for Cloning<'_, R> {
    fn apply(&mut self) {
        self.target.ring_mut::<T>().copy_from(self.source.ring::<T>());
    }
}
