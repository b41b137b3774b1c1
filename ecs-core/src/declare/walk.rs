//! Two ways to do something for everything declared.
//!
//! A visitor works for any type. A [`Walk`] may ask more of each type, such as `Clone`, and exists only for registries
//! whose contents all comply.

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

/// An operation on one [`entry`].
pub trait Op<Entry> {
    /// Performs it.
    fn apply(&mut self);
}

/// An `Op` on an entry that `cfg` may have removed. A where-clause cannot carry an attribute, but the parameter of a
/// function type can, so the entry is written `fn(#[cfg(..)] Entry)`.
pub trait Step<MaybeEntry> {
    /// Performs the operation, if the entry is there.
    fn step(&mut self);
}

impl<V> Step<fn()> for V {
    #[inline(always)]
    fn step(&mut self) {}
}

impl<V: Op<Entry>, Entry> Step<fn(Entry)> for V {
    #[inline(always)]
    fn step(&mut self) {
        self.apply();
    }
}

/// A registry whose every entry supports the operation `V`.
pub trait Walk<V> {
    /// Applies it to the components, then the resources, then the events, each in the order declared.
    fn walk(op: &mut V);
}
