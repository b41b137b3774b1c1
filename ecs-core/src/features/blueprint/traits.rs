//! The standard traits of a blueprint.
//!
//! Their bounds ask nothing of resources, so a registry that keeps a blueprint in one has those traits too.

use core::fmt::{self, Debug, DebugMap};

use super::Blueprint;
use crate::declare::{ComponentOf, Declared, ItemVisitor, Op, Walk, entry};
use crate::state::Signature;

/// An operation on components, as one that passes over resources and events.
pub struct OnComponents<V>(pub(super) V);

impl<V: Op<entry::Component<T, X>>, T, const X: bool> Op<entry::Component<T, X>> for OnComponents<V> {
    #[inline]
    fn apply(&mut self) {
        self.0.apply();
    }
}

impl<V, T, const X: bool> Op<entry::Resource<T, X>> for OnComponents<V> {
    fn apply(&mut self) {}
}

impl<V, T, const X: bool> Op<entry::Event<T, X>> for OnComponents<V> {
    fn apply(&mut self) {}
}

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
        R::visit_components(&mut Cloning { target: self, source, except });
    }
}

struct Cloning<'a, R: Declared> {
    target: &'a mut Blueprint<R>,
    source: &'a Blueprint<R>,
    except: Signature<R>,
}

impl<R: Declared> ItemVisitor<R> for Cloning<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        if !self.except.contains::<T>() {
            self.target.adopt(self.source.get::<T>());
        }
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

impl<R: Declared, T: ComponentOf<R> + PartialEq, const X: bool> Op<entry::Component<T, X>> for Comparing<'_, R> {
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

impl<R: Declared, T: ComponentOf<R> + Debug, const X: bool> Op<entry::Component<T, X>> for Describing<'_, '_, R> {
    fn apply(&mut self) {
        if let Some(value) = self.blueprint.get::<T>() {
            self.map.entry(&format_args!("{}", R::DECLARATION.items[T::ID].name), value);
        }
    }
}
