//! Reaching the entries that a save holds.
//!
//! A `Walk` would need a bound for each serializer. These traits have one for all of them, so that generic code, and
//! `Serialize` itself, can state it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::declare::{ComponentOf, Declared, ResourceOf, entry};

/// The hidden half of `Saveable`.
pub trait SavesContents: Declared {
    #[doc(hidden)]
    fn visit_saved(visitor: &mut impl SaveVisitor<Self>);
}

/// The hidden half of `Loadable`.
pub trait LoadsContents: Declared {
    #[doc(hidden)]
    fn visit_loaded(visitor: &mut impl LoadVisitor<Self>);
}

/// Something done for each entry that is written to a save.
pub trait SaveVisitor<R> {
    /// Does it for a component.
    fn component<T: ComponentOf<R> + Serialize>(&mut self) {}
    /// Does it for a resource.
    fn resource<T: ResourceOf<R> + Serialize>(&mut self) {}
}

/// Something done for each entry that is read from a save, or kept by a load.
pub trait LoadVisitor<R> {
    /// Does it for a component.
    fn component<T: ComponentOf<R> + DeserializeOwned>(&mut self) {}
    /// Does it for a resource.
    fn resource<T: ResourceOf<R> + DeserializeOwned>(&mut self) {}
    /// Does it for a transient resource.
    fn transient_resource<T: ResourceOf<R>>(&mut self) {}
}

/// `Serialize`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Serialize`, so saves and checksums cannot cover it",
    label = "derive `Serialize` for `{Self}`, or declare it `#[transient]`"
)]
pub trait Written: Serialize {}

#[diagnostic::do_not_recommend]
impl<T: Serialize> Written for T {}

/// `DeserializeOwned`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Deserialize`, so it cannot be loaded",
    label = "derive `Deserialize` for `{Self}`, or declare it `#[transient]`"
)]
pub trait Read: DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned> Read for T {}

/// An entry, written as for `Step`, that is no obstacle to saving.
pub trait SavedEntry<R> {
    /// Shows it to the visitor, if saves hold it.
    #[inline(always)]
    fn visit(_visitor: &mut impl SaveVisitor<R>) {}
}

impl<R> SavedEntry<R> for fn() {}
impl<R, T> SavedEntry<R> for fn(entry::Component<T, true>) {}
impl<R, T> SavedEntry<R> for fn(entry::Resource<T, true>) {}
impl<R, T, const X: bool> SavedEntry<R> for fn(entry::Event<T, X>) {}

impl<R, T: ComponentOf<R> + Written> SavedEntry<R> for fn(entry::Component<T, false>) {
    fn visit(visitor: &mut impl SaveVisitor<R>) {
        visitor.component::<T>();
    }
}

impl<R, T: ResourceOf<R> + Written> SavedEntry<R> for fn(entry::Resource<T, false>) {
    fn visit(visitor: &mut impl SaveVisitor<R>) {
        visitor.resource::<T>();
    }
}

/// An entry, written as for `Step`, that is no obstacle to loading.
///
/// The lifetime makes the compiler take a bound at its word. Otherwise it tries the impls, and refuses the declaration
/// of a type such as `&'static str`, which deserializes for one lifetime only.
pub trait LoadedEntry<'a, R> {
    /// Shows it to the visitor, if a load concerns it.
    #[inline(always)]
    fn visit(_visitor: &mut impl LoadVisitor<R>) {}
}

impl<R> LoadedEntry<'_, R> for fn() {}
impl<R, T> LoadedEntry<'_, R> for fn(entry::Component<T, true>) {}
impl<R, T, const X: bool> LoadedEntry<'_, R> for fn(entry::Event<T, X>) {}

impl<R, T: ComponentOf<R> + Read> LoadedEntry<'_, R> for fn(entry::Component<T, false>) {
    fn visit(visitor: &mut impl LoadVisitor<R>) {
        visitor.component::<T>();
    }
}

impl<R, T: ResourceOf<R> + Read> LoadedEntry<'_, R> for fn(entry::Resource<T, false>) {
    fn visit(visitor: &mut impl LoadVisitor<R>) {
        visitor.resource::<T>();
    }
}

impl<R, T: ResourceOf<R>> LoadedEntry<'_, R> for fn(entry::Resource<T, true>) {
    fn visit(visitor: &mut impl LoadVisitor<R>) {
        visitor.transient_resource::<T>();
    }
}
