//! The bounds that say what a registry declares.

use super::mistaken::{StoresHandles, StoresReferences, StoresTuples};
use super::{Registry, Relations};
use crate::base::entity::Entity;
use crate::base::memory::Store;
use crate::declare::sets::{Nil, Set};
use crate::declare::{Abilities, ComponentOf, EventOf, Hooks, Likeness, MapFn, RelationOf, ResourceOf};
use crate::storage::tracking::{Tracker, Untracked};
use crate::storage::{Dense, Storage, Strategy};

/// A registry that declares the component `T`: the only bound that generic code needs to use it.
///
/// # Safety
///
/// Only `registry!` implements it: `ID` and `Only` are unique, the component's column is at `OFFSET`, its field of
/// `Values` is at `VALUE_OFFSET`, and `ABILITIES` are true.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a component of `{Self}`",
    label = "declare `{T}` under `components`, or in generic code add the bound `Has<{T}>`"
)]
pub unsafe trait Has<T>: Registry {
    #[doc(hidden)]
    const ID: usize;
    #[doc(hidden)]
    const OFFSET: usize;
    #[doc(hidden)]
    const VALUE_OFFSET: usize;
    #[doc(hidden)]
    const ABILITIES: Abilities<T>;
    #[doc(hidden)]
    const LIKENESS: Likeness<T> = Likeness { eq: None, debug: None };
    #[doc(hidden)]
    const HOOK_FNS: Hooks<Self, T> = Hooks::NONE;
    #[doc(hidden)]
    type Storage: Storage<Value = T>;
    #[doc(hidden)]
    type Tracker: Tracker;
    #[doc(hidden)]
    type Only: Set;
}

/// A registry that declares the resource `T`.
///
/// # Safety
///
/// Only `registry!` implements it: `ID` and `Only` are unique, and the resource's slot is at `OFFSET`.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a resource of `{Self}`",
    label = "declare `{T}` under `resources`, or in generic code add the bound `HasResource<{T}>`"
)]
pub unsafe trait HasResource<T>: Registry {
    #[doc(hidden)]
    const MAP: Option<MapFn<T>> = None;
    #[doc(hidden)]
    const LIKENESS: Likeness<T> = Likeness { eq: None, debug: None };
    #[doc(hidden)]
    const ID: usize;
    #[doc(hidden)]
    const OFFSET: usize;
    #[doc(hidden)]
    type Only: Set;
}

/// A registry that declares the event `T`.
///
/// # Safety
///
/// Only `registry!` implements it: `ID` and `Only` are unique, and the event's ring is at `OFFSET`.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not an event of `{Self}`",
    label = "declare `{T}` under `events`, or in generic code add the bound `HasEvent<{T}>`"
)]
pub unsafe trait HasEvent<T>: Registry {
    #[doc(hidden)]
    const ID: usize;
    #[doc(hidden)]
    const OFFSET: usize;
    #[doc(hidden)]
    type Store: Store<T>;
    #[doc(hidden)]
    type Only: Set;
}

/// A registry that declares the relation `L`. It implies [`Relations`].
///
/// # Safety
///
/// Only `registry!` implements it: `ID` and `Only` are unique, and `ID` is that of a relation.
#[diagnostic::on_unimplemented(
    message = "`{L}` is not a relation of `{Self}`",
    label = "declare `{L}` under `relations`, or in generic code add the bound `HasRelation<{L}>`"
)]
pub unsafe trait HasRelation<L>: Relations {
    #[doc(hidden)]
    const ID: usize;
    #[doc(hidden)]
    type Only: Set;
}

/// Implements the trait through which the tiers below see a `Has` trait.
macro_rules! mirror {
    ($mirror:ident of $has:ident $(, $assoc:ident)* $(; $constant:ident = $own:ident: $Type:ty)*) => {
        // SAFETY: it forwards to the `Has` trait, which makes the same promises.
        unsafe impl<R: $has<T>, T: 'static> $mirror<R> for T {
            const ID: usize = <R as $has<T>>::ID;
            type Only = <R as $has<T>>::Only;
            $(const $constant: $Type = <R as $has<T>>::$own;)*
            $(type $assoc = <R as $has<T>>::$assoc;)*
        }
    };
}

mirror!(ComponentOf of Has, Storage, Tracker; OFFSET = OFFSET: usize; VALUE_OFFSET = VALUE_OFFSET: usize; ABILITIES = ABILITIES: Abilities<Self>; LIKENESS = LIKENESS: Likeness<Self>; HOOKS = HOOK_FNS: Hooks<R, Self>);
mirror!(ResourceOf of HasResource; OFFSET = OFFSET: usize; LIKENESS = LIKENESS: Likeness<Self>; MAP = MAP: Option<MapFn<Self>>);
mirror!(EventOf of HasEvent, Store; OFFSET = OFFSET: usize);
mirror!(RelationOf of HasRelation);

/// Gives the error of `$unmet` to a type that is mistaken for a component, in place of the advice to declare it.
macro_rules! mistaken {
    ($(<$($param:ident),*> $type:ty: $unmet:path;)*) => {$(
        #[doc(hidden)]
        // SAFETY: it applies to no type, as `$unmet` has no impl and cannot be named outside this crate.
        unsafe impl<R: Registry + $unmet, $($param: 'static),*> Has<$type> for R {
            const ID: usize = unreachable!();
            const OFFSET: usize = unreachable!();
            const VALUE_OFFSET: usize = unreachable!();
            const ABILITIES: Abilities<$type> = unreachable!();
            type Storage = <Dense as Strategy>::Storage<$type, R::Layout, 0>;
            type Tracker = Untracked;
            type Only = Nil;
        }
    )*};
}

mistaken! {
    <> Entity: StoresHandles;
    <T> &'static T: StoresReferences<&'static T>;
    <T> &'static mut T: StoresReferences<&'static mut T>;
    <A> (A,): StoresTuples<(A,)>;
    <A, B> (A, B): StoresTuples<(A, B)>;
    <A, B, C> (A, B, C): StoresTuples<(A, B, C)>;
    <A, B, C, D> (A, B, C, D): StoresTuples<(A, B, C, D)>;
}
