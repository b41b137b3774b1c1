//! `PartialEq` for a registry.

use crate::declare::{ComponentOf, Declared, EventOf, Op, ResourceOf, Walk, entry};
use crate::state::{Core, core_of};

/// Compares each entry of two registries that have the same entities.
pub struct Comparing<'a, R: Declared> {
    left: &'a Core<R>,
    right: &'a Core<R>,
    equal: bool,
}

impl<R: Declared + for<'a> Walk<Comparing<'a, R>>> Comparing<'_, R> {
    /// `PartialEq::eq`: the same live handles, enabled and tagged alike, with equal components, resources and held events.
    pub fn equal(left: &R, right: &R) -> bool {
        let (left, right) = (core_of(left), core_of(right));
        let equal = left.entities.same_entities(&right.entities) && left.side.same(&right.side, left.entities.words());
        let mut comparing = Comparing { left, right, equal };
        R::walk(&mut comparing);
        comparing.equal
    }
}

impl<R: Declared, T: ComponentOf<R> + PartialEq, const X: bool> Op<fn(entry::Component<T, X>)> for Comparing<'_, R> {
    fn apply(&mut self) {
        let (left, right) = (self.left, self.right);
        for word in 0..left.entities.words() {
            self.equal = self.equal && left.holders::<T>(word) == right.holders::<T>(word);
            let (mut lefts, mut rights) = (left.values_in::<T>(word), right.values_in::<T>(word));
            while self.equal
                && let (Some(left), Some(right)) = (lefts.next(), rights.next())
            {
                self.equal = *left == *right;
            }
        }
    }
}

impl<R: Declared, T: ResourceOf<R> + PartialEq, const X: bool> Op<fn(entry::Resource<T, X>)> for Comparing<'_, R> {
    fn apply(&mut self) {
        self.equal = self.equal && self.left.slot::<T>().get() == self.right.slot::<T>().get();
    }
}

impl<R: Declared, T: EventOf<R> + PartialEq, const X: bool> Op<fn(entry::Event<T, X>)> for Comparing<'_, R> {
    fn apply(&mut self) {
        self.equal = self.equal && self.left.held_events::<T>().eq(self.right.held_events::<T>());
    }
}
