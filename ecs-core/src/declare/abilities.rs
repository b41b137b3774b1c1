//! Whether each component is `Clone`, `Copy` and `Send`, found where the declaration names its type.
//!
//! A blueprint holds only values that can be cloned, so using one needs no bounds, even in generic code.

use core::marker::PhantomData;

use super::likeness::Print;
use super::{MapEntities, MapFn, Op, entry};

/// What can be done with the values of a component.
pub struct Abilities<T> {
    /// `Clone::clone`, if it has one.
    pub clone: Option<fn(&T) -> T>,
    /// Whether it is `Copy`.
    pub copy: bool,
    /// Whether it is `Send`.
    pub send: bool,
    /// `MapEntities::map_entities`, if it has one.
    pub map: Option<MapFn<T>>,
}

/// Copies a registry into another, for a snapshot or, if the flag is set, for a restore.
pub type CopyFn<R> = fn(&mut R, &R, bool);

/// Makes a tree of one component, given its id and a blueprint that has it.
#[cfg(all(feature = "alloc", feature = "serde"))]
pub type CaptureFn = fn(usize, &dyn core::any::Any) -> Result<ecs_value::Value, ecs_value::Error>;

/// For a concrete `T`, `Probe::<T>::CLONE` and the rest are the inherent constants if their bounds hold, and else those
/// of [`Lacking`].
pub struct Probe<T>(PhantomData<T>);

impl<T: Clone> Probe<T> {
    /// How to clone a `T`.
    pub const CLONE: Option<fn(&T) -> T> = Some(T::clone);
}

impl<T: Copy> Probe<T> {
    /// It is `Copy`.
    pub const COPY: bool = true;
}

impl<T: Send> Probe<T> {
    /// It is `Send`.
    pub const SEND: bool = true;
}

impl<T: MapEntities> Probe<T> {
    /// How to rewrite its handles.
    pub const MAP: Option<MapFn<T>> = Some(T::map_entities);
}

/// What a [`Probe`] falls back on.
pub trait Lacking<T> {
    /// It is not `Clone`.
    const CLONE: Option<fn(&T) -> T> = None;
    /// It is not `Copy`.
    const COPY: bool = false;
    /// It is not `Send`.
    const SEND: bool = false;
    /// It holds no handles.
    const MAP: Option<MapFn<T>> = None;
    /// It is not `PartialEq`.
    const EQ: Option<fn(&T, &T) -> bool> = None;
    /// It is not `Debug`.
    const DEBUG: Option<Print<T>> = None;
    /// It is a registry that cannot be restored.
    const COPY_FN: Option<CopyFn<T>> = None;
    /// It is a registry whose components are not all `Serialize`.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    const CAPTURE_FN: Option<CaptureFn> = None;
}

impl<T> Lacking<T> for Probe<T> {}

/// What a [`Probe`] of a registry and a resource falls back on.
pub trait NoState<R> {
    /// The resource is not a `State`.
    const SWITCH: Option<super::Switch<R>> = None;
}

impl<R, T> NoState<R> for Probe<(R, T)> {}

/// `Clone`, with an error that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Clone`, so it cannot be copied with its entity or into a snapshot",
    label = "derive `Clone` for `{Self}`, or declare it `#[transient]` to leave it out"
)]
pub trait Cloneable: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Cloneable for T {}

/// What copying an entity asks of each component, as a bound that `cargo check` reports.
pub struct Duplicating;

impl<T: Cloneable> Op<fn(entry::Component<T, false>)> for Duplicating {}
impl<T> Op<fn(entry::Component<T, true>)> for Duplicating {}
