//! From the id of a component, resource or event to its type, with the bound that serde needs.
//!
//! A `Walk` would need a bound for each serializer, and [`SerdeWalk`] has one for all of them. Every method of a
//! [`SerdeVisitor`] is compiled for each declared type and each format, so it does no more than it must: loops, checks
//! and messages belong to its caller.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::declare::{ComponentOf, Declared, EventOf, ResourceOf, entry};

/// The purpose of writing components, and perhaps resources. A blueprint asks nothing of resources: one of those may be
/// a blueprint, whose bound would then depend on itself.
pub struct Saving<const RESOURCES: bool>;

/// The same for reading.
pub struct Loading<const RESOURCES: bool>;

/// A registry whose every entry serves a purpose.
pub trait SerdeWalk<Purpose>: Declared {
    /// The function that shows a visitor the component with this id, if the purpose concerns it.
    fn pick_component<V: SerdeVisitor<Self>>(id: usize) -> Option<fn(V) -> V::Output>;

    /// The same for a resource.
    fn pick_resource<V: SerdeVisitor<Self>>(id: usize) -> Option<fn(V) -> V::Output>;
}

/// A registry whose every event serves a purpose. It is apart because checksums and access by name ask nothing of events.
pub trait SerdeEvents<Purpose>: Declared {
    /// The function that shows a visitor the event with this id, if the purpose concerns it.
    fn pick_event<V: SerdeVisitor<Self>>(id: usize) -> Option<fn(V) -> V::Output>;
}

/// Shows a visitor a component that the purpose concerns.
#[inline]
pub fn visit_component<P, R: SerdeWalk<P>, V: SerdeVisitor<R>>(id: usize, visitor: V) -> V::Output {
    let Some(visit) = R::pick_component(id) else { unexpected() };
    visit(visitor)
}

/// The same for a resource.
pub fn visit_resource<P, R: SerdeWalk<P>, V: SerdeVisitor<R>>(id: usize, visitor: V) -> V::Output {
    let Some(visit) = R::pick_resource(id) else { unexpected() };
    visit(visitor)
}

/// The same for an event.
pub fn visit_event<P, R: SerdeEvents<P>, V: SerdeVisitor<R>>(id: usize, visitor: V) -> V::Output {
    let Some(visit) = R::pick_event(id) else { unexpected() };
    visit(visitor)
}

/// The same for a component or a resource.
pub fn visit<P, R: SerdeWalk<P>, V: SerdeVisitor<R>>(id: usize, visitor: V) -> V::Output {
    if R::DECLARATION.components().contains(&id) { visit_component(id, visitor) } else { visit_resource(id, visitor) }
}

/// Whether all columns share one loop over a block. One for each type is faster, but a debug build of a large game is
/// better off compiling less.
pub const fn shares_loops<R: Declared>() -> bool {
    cfg!(debug_assertions) && R::DECLARATION.strategies.len() > 16
}

/// The hidden half of `Saveable`.
pub trait SavesContents: SerdeWalk<Saving<true>> {}

impl<R: SerdeWalk<Saving<true>>> SavesContents for R {}

/// What a save needs beyond that.
pub trait SavesEvents: SerdeEvents<Saving<true>> {}

impl<R: SerdeEvents<Saving<true>>> SavesEvents for R {}

/// The hidden half of `Loadable`.
pub trait LoadsContents: SerdeWalk<Loading<true>> + SerdeEvents<Loading<true>> {}

impl<R: SerdeWalk<Loading<true>> + SerdeEvents<Loading<true>>> LoadsContents for R {}

/// Something done with one item. It has the methods for the items that it will be shown.
pub trait SerdeVisitor<R>: Sized {
    /// What comes of it.
    type Output;

    /// Does it for a component that is written.
    fn saved_component<T: ComponentOf<R> + Serialize>(self) -> Self::Output {
        unexpected()
    }

    /// Does it for a resource that is written.
    fn saved_resource<T: ResourceOf<R> + Serialize>(self) -> Self::Output {
        unexpected()
    }

    /// Does it for a component that is read.
    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Self::Output {
        unexpected()
    }

    /// Does it for a resource that is read.
    fn loaded_resource<T: ResourceOf<R> + DeserializeOwned>(self) -> Self::Output {
        unexpected()
    }

    /// Does it for an event that is written.
    fn saved_event<T: EventOf<R> + Serialize>(self) -> Self::Output {
        unexpected()
    }

    /// Does it for an event that is read.
    fn loaded_event<T: EventOf<R> + DeserializeOwned>(self) -> Self::Output {
        unexpected()
    }

    /// Does it for a transient resource, which a load keeps.
    fn kept_resource<T: ResourceOf<R>>(self) -> Self::Output {
        unexpected()
    }
}

#[cold]
fn unexpected() -> ! {
    unreachable!("a visitor is given only the ids of items that it has a method for")
}

/// `Serialize`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Serialize`, so saves and checksums cannot cover it",
    label = "derive `Serialize` for `{Self}`, or declare it `#[transient]`"
)]
pub trait SerializeForSave: Serialize {}

#[diagnostic::do_not_recommend]
impl<T: Serialize> SerializeForSave for T {}

/// `DeserializeOwned`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Deserialize`, so it cannot be loaded",
    label = "derive `Deserialize` for `{Self}`, or declare it `#[transient]`"
)]
pub trait DeserializeForLoad: DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned> DeserializeForLoad for T {}

/// An entry, written as for `Op`, that is no obstacle to a purpose.
pub trait SerdeEntry<R, Purpose> {
    /// Its id, if the purpose concerns it.
    const ID: usize = usize::MAX;

    /// No other crate can name this parameter's type, so none can give an id that is not its entry's.
    fn seal(_: Seal);

    /// Shows it to the visitor.
    fn visit<V: SerdeVisitor<R>>(_visitor: V) -> V::Output {
        unexpected()
    }
}

pub struct Seal;

macro_rules! unconcerned {
    ($([$($generics:tt)*] $Purpose:ty: $Entry:ty;)*) => {$(
        impl<R, $($generics)*> SerdeEntry<R, $Purpose> for $Entry {
            fn seal(_: Seal) {}
        }
    )*};
}

unconcerned! {
    [P] P: fn();
    [P, T] P: fn(entry::Component<T, true>);
    [P, T] P: fn(entry::Event<T, true>);
    [T] Saving<true>: fn(entry::Resource<T, true>);
    [T, const X: bool] Saving<false>: fn(entry::Resource<T, X>);
    [T, const X: bool] Loading<false>: fn(entry::Resource<T, X>);
}

macro_rules! concerned {
    ($($method:ident: $Entry:ty, $Purpose:ty, [$($generics:tt)*];)*) => {$(
        impl<R, $($generics)*> SerdeEntry<R, $Purpose> for fn($Entry) {
            const ID: usize = T::ID;

            fn seal(_: Seal) {}

            fn visit<V: SerdeVisitor<R>>(visitor: V) -> V::Output {
                visitor.$method::<T>()
            }
        }
    )*};
}

concerned! {
    saved_component: entry::Component<T, false>, Saving<X>, [T: ComponentOf<R> + SerializeForSave, const X: bool];
    loaded_component: entry::Component<T, false>, Loading<X>, [T: ComponentOf<R> + DeserializeForLoad, const X: bool];
    saved_resource: entry::Resource<T, false>, Saving<true>, [T: ResourceOf<R> + SerializeForSave];
    loaded_resource: entry::Resource<T, false>, Loading<true>, [T: ResourceOf<R> + DeserializeForLoad];
    saved_event: entry::Event<T, false>, Saving<true>, [T: EventOf<R> + SerializeForSave];
    loaded_event: entry::Event<T, false>, Loading<true>, [T: EventOf<R> + DeserializeForLoad];
    kept_resource: entry::Resource<T, true>, Loading<true>, [T: ResourceOf<R>];
}
