//! The standard traits of a blueprint.
//!
//! Their bounds ask nothing of resources, so a registry that keeps a blueprint in one has those traits too.

use core::fmt::{self, Debug, DebugMap};

use super::Blueprint;
use crate::declare::{ComponentOf, Declared, OnComponents, Op, Walk, entry};
use crate::state::Signature;

impl<R: Declared> Default for Blueprint<R> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Declared> Clone for Blueprint<R> {
    #[inline]
    fn clone(&self) -> Self {
        self.clone_except(Signature::EMPTY)
    }
}

impl<R: Declared> Blueprint<R> {
    #[inline]
    pub(crate) fn clone_except(&self, except: Signature<R>) -> Self {
        let mut target = Self::new();
        target.inherit(self, except);
        target
    }

    /// Takes clones of the values of `source`, but for some.
    #[inline]
    pub(crate) fn inherit(&mut self, source: &Self, except: Signature<R>) {
        let target = self;
        each_component!(
            #[inline]
            |target: &mut Blueprint<R>, source: &Blueprint<R>, except: Signature<R>| {
                if let Some(value) = source.get::<T>().filter(|_| !except.contains::<T>()) {
                    target.adopt(value);
                }
            }
        );
    }
}

impl<R: Declared + for<'a> Walk<OnComponents<Comparing<'a, R>>>> PartialEq for Blueprint<R> {
    fn eq(&self, other: &Self) -> bool {
        let mut comparing = OnComponents(Comparing { left: self, right: other, equal: true });
        R::walk(&mut comparing);
        comparing.0.equal
    }
}

pub struct Comparing<'a, R: Declared> {
    left: &'a Blueprint<R>,
    right: &'a Blueprint<R>,
    equal: bool,
}

impl<R: Declared, T: ComponentOf<R> + PartialEq, const X: bool> Op<fn(entry::Component<T, X>)> for Comparing<'_, R> {
    fn apply(&mut self) {
        self.equal = self.equal && self.left.get::<T>() == self.right.get::<T>();
    }
}

impl<R: Declared + for<'a, 'f> Walk<OnComponents<Describing<'a, 'f, R>>>> Debug for Blueprint<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut describing = OnComponents(Describing { blueprint: self, map: f.debug_map() });
        R::walk(&mut describing);
        describing.0.map.finish()
    }
}

pub struct Describing<'a, 'f, R: Declared> {
    blueprint: &'a Blueprint<R>,
    map: DebugMap<'a, 'f>,
}

impl<R: Declared, T: ComponentOf<R> + Debug, const X: bool> Op<fn(entry::Component<T, X>)> for Describing<'_, '_, R> {
    fn apply(&mut self) {
        if let Some(value) = self.blueprint.get::<T>() {
            self.map.entry(&format_args!("{}", R::DECLARATION.items[T::ID].name), value);
        }
    }
}
