//! Reaching the type of each declared item.
//!
//! `each_component!` and `each_event!` make an [`ItemVisitor`], which works for any type. A [`Walk`] asks more of each
//! type, such as `Clone`, and so exists only for the registries whose contents all comply.

use super::{ComponentOf, EventOf};

/// Something done for each component, or each event, whatever its type.
pub trait ItemVisitor<R> {
    /// Does it for the component `T`.
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {}

    /// Does it for the event `T`.
    #[inline(always)]
    fn event<T: EventOf<R>>(&mut self) {}
}

/// The kinds of declared item, as types that an `Op` can match on.
pub mod entry {
    use core::marker::PhantomData;

    /// A component.
    pub struct Component<T, const TRANSIENT: bool>(PhantomData<T>);
    /// A resource.
    pub struct Resource<T, const TRANSIENT: bool>(PhantomData<T>);
    /// An event.
    pub struct Event<T, const TRANSIENT: bool>(PhantomData<T>);
}

/// An operation on one [`entry`], which is written `fn(Entry)`. That lets `cfg` remove it: a where-clause cannot carry an
/// attribute, but the parameter of a function type can.
pub trait Op<Entry> {
    /// Performs it. Unless this is given, it passes over the entry.
    #[inline(always)]
    fn apply(&mut self) {}
}

impl<V> Op<fn()> for V {}

/// An operation on components, as one that passes over resources and events.
pub struct OnComponents<V>(pub(crate) V);

impl<V: Op<fn(entry::Component<T, X>)>, T, const X: bool> Op<fn(entry::Component<T, X>)> for OnComponents<V> {
    #[inline]
    fn apply(&mut self) {
        self.0.apply();
    }
}

impl<V, T, const X: bool> Op<fn(entry::Resource<T, X>)> for OnComponents<V> {}
impl<V, T, const X: bool> Op<fn(entry::Event<T, X>)> for OnComponents<V> {}

/// A registry whose every entry supports the operation `V`.
pub trait Walk<V> {
    /// Applies it to the components, then the resources, then the events, each in the order declared.
    fn walk(op: &mut V);
}
