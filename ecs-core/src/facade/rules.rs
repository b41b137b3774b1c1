//! The rules of `access` as types, so that `cargo check` and editors report a clash: one trait per mistake, each with
//! the message that explains it. Nothing here bears on soundness.

use core::marker::PhantomData;

use super::Registry;
use crate::base::entity::Entity;
use crate::base::memory::Layout;
use crate::declare::sets::{Bool, Both, Conflict, Either, No, OnlyCommands, Overlap, Touch, Touches, Yes};
use crate::declare::{ComponentOf, Declared, EventOf, RelationOf, ResourceOf};
use crate::features::relations::{Linked, Links, TargetOf, Unlinked};
use crate::query::{Added, Changed, Filter, Or, Query, Term, Val, With, Without};
use crate::storage::address::{NoAddress, Referenced};
use crate::storage::tracking::{History, Mut};
use crate::system::{Commands, Dt, Events, EventsMut, Param, Removed, Res, ResMut};
use crate::view::View;

#[diagnostic::on_unimplemented(
    message = "`{A}` and `{B}` borrow the same component, one of them mutably",
    label = "keep one of the two terms"
)]
pub trait TermsAgree<A, B> {}
#[diagnostic::do_not_recommend]
impl<A, B> TermsAgree<A, B> for No {}

#[diagnostic::on_unimplemented(
    message = "the parameters `{A}` and `{B}` clash: one writes what the other uses",
    label = "remove one, or keep two views apart with `With` and `Without`"
)]
pub trait ParamsAgree<A, B> {}
#[diagnostic::do_not_recommend]
impl<A, B> ParamsAgree<A, B> for No {}

#[diagnostic::on_unimplemented(
    message = "a system cannot take both `{A}` and `{B}`",
    label = "a system that takes the whole registry takes nothing else; remove the other parameters"
)]
pub trait NeitherIsWhole<A, B> {}
#[diagnostic::do_not_recommend]
impl<A, B> NeitherIsWhole<A, B> for No {}

#[diagnostic::on_unimplemented(
    message = "changes to `{T}` are not tracked",
    label = "wrap the strategy of `{T}` in `Tracked<..>`, as in `Tracked<Dense>`"
)]
pub trait Tracks<T> {}
#[diagnostic::do_not_recommend]
impl<L: Layout, T> Tracks<T> for History<L> {}

#[diagnostic::on_unimplemented(
    message = "`{R}` has no room for commands",
    label = "give its declaration a size in bytes, as in `commands: 1024`"
)]
pub trait Defers<R> {}
#[diagnostic::do_not_recommend]
impl<R> Defers<R> for Yes {}

/// Whether a registry has a `Split` component, if a call may return the references of `Q`. With none it asks nothing, so
/// that the component may be a type parameter.
pub trait Returns<R, Q> {}

impl<R, Q> Returns<R, Q> for No {}
impl<R: Declared, Q: Query<R, Addresses: AllWhole>> Returns<R, Q> for Yes {}

/// The `Addresses` of a query that borrows no `Split` value.
#[diagnostic::on_unimplemented(
    message = "this component may be `Split`, so this call cannot return a reference to it",
    label = "use `read`, `update` or `insert`, or call it through the trait, as in `Registry::get(world, entity)`"
)]
pub trait AllWhole {}

impl AllWhole for () {}
impl<'a, T: Referenced<'a>> AllWhole for NoAddress<'a, T> {}

/// A query that borrows no component twice, once mutably, or a filter that its registry can serve.
pub trait Checked<R> {}

impl<R> Checked<R> for Entity {}
impl<R, L> Checked<R> for TargetOf<L> {}
impl<R, T> Checked<R> for &T {}
impl<R, T> Checked<R> for Val<T> {}
impl<R, T> Checked<R> for &mut T {}
impl<R, T> Checked<R> for Mut<'_, T> {}
impl<R, Q: Checked<R>> Checked<R> for Option<Q> {}
impl<R, T> Checked<R> for With<T> {}
impl<R, T> Checked<R> for Without<T> {}
impl<R, L> Checked<R> for Linked<L> {}
impl<R, L> Checked<R> for Unlinked<L> {}
impl<R, T: ComponentOf<R>> Checked<R> for Added<T> where T::Tracker: Tracks<T> {}
impl<R, T: ComponentOf<R>> Checked<R> for Changed<T> where T::Tracker: Tracks<T> {}
impl<R, F: Checked<R>> Checked<R> for Or<F> {}
impl<R> Checked<R> for () {}

/// A single parameter that its registry can serve, with its `Access` as types.
pub trait Single<R> {
    type Touches: Touches;
    /// Whether it is the whole registry.
    type Whole: Bool;
}

macro_rules! singles {
    ($([$($generics:tt)*] $Param:ty => $Touches:ty, $Whole:ty $(, where $Bounded:ty: $Bound:path)?;)*) => {$(
        impl<R: Registry, $($generics)*> Single<R> for $Param $(where $Bounded: $Bound)? {
            type Touches = $Touches;
            type Whole = $Whole;
        }

        impl<R: Registry, $($generics)*> Compatible<R> for $Param $(where $Bounded: $Bound)? {}

        impl<R: Registry, Rule: Admits<Self>, $($generics)*> Obeys<R, Rule> for $Param {}
    )*};
}

singles! {
    [Q: Query<R> + Checked<R>, F: Filter<R> + Checked<R>] View<'_, R, Q, F> => Both<Q::Touches, F::Touches>, No;
    [T: ResourceOf<R>] Res<'_, T> => Touch<T::Only>, No;
    [T: ResourceOf<R>] ResMut<'_, T> => Touch<T::Only, T::Only>, No;
    [T: EventOf<R>] Events<'_, T> => Touch<T::Only>, No;
    [T: EventOf<R>] EventsMut<'_, T> => Touch<T::Only, T::Only>, No;
    [T: ComponentOf<R>] Removed<'_, R, T> => Touch, No, where T::Tracker: Tracks<T>;
    [] Commands<'_, R> => Touch<OnlyCommands, OnlyCommands>, No, where R::Defers: Defers<R>;
    [L: RelationOf<R>] Links<'_, R, L> => Touch, No;
    [] Dt => Touch, No;
    [] &R => Touch, Yes;
    [] &mut R => Touch, Yes;
}

/// A parameter, or all those of a system, if no two of the single ones within clash.
pub trait Compatible<R> {}

impl<R> Compatible<R> for () {}

/// A parameter whose every single one a rule admits.
pub trait Obeys<R, Rule> {}

impl<R, Rule> Obeys<R, Rule> for () {}

/// A rule that holds for the single parameter `P`.
pub trait Admits<P> {}

/// The rule that a single parameter clashes with nothing within `Other`.
pub struct Beside<R, Other>(PhantomData<(R, Other)>);

impl<R, P, Other: Obeys<R, BesideSingle<R, P>>> Admits<P> for Beside<R, Other> {}

/// The rule that a single parameter does not clash with the single `A`.
pub struct BesideSingle<R, A>(PhantomData<(R, A)>);

impl<R, A: Single<R>, B: Single<R>> Admits<B> for BesideSingle<R, A>
where
    Either<A::Whole, B::Whole>: NeitherIsWhole<A, B>,
    Conflict<A::Touches, B::Touches>: ParamsAgree<A, B>,
{
}

macro_rules! tuples {
    () => {};
    ($Head:ident $($Tail:ident)*) => {
        impl<R: Declared, $Head: Term<R> + Checked<R>, $($Tail: Term<R>),*> Checked<R> for ($Head, $($Tail,)*)
        where
            $(Overlap<$Head::Touches, $Tail::Touches>: TermsAgree<$Head, $Tail>,)*
            ($($Tail,)*): Checked<R>,
        {
        }

        impl<$Head: AllWhole, $($Tail: AllWhole),*> AllWhole for ($Head, $($Tail,)*) {}

        impl<R, Rule, $Head: Obeys<R, Rule>, $($Tail: Obeys<R, Rule>),*> Obeys<R, Rule> for ($Head, $($Tail,)*) {}

        impl<R: Registry, $Head: Param<R> + Compatible<R>, $($Tail: Param<R>),*> Compatible<R> for ($Head, $($Tail,)*)
        where
            $($Head: Obeys<R, Beside<R, $Tail>>,)*
            ($($Tail,)*): Compatible<R>,
        {
        }

        tuples!($($Tail)*);
    };
}
tuples!(A B C D E F G H I J K L);
