//! Types that are mistaken for components, each with an error that gives the fix.

use super::{Has, Registry};
use crate::base::entity::Entity;
use crate::declare::Abilities;
use crate::storage::tracking::Untracked;
use crate::storage::{Dense, Strategy};

use crate::declare::sets::Nil;

/// Nothing implements this.
#[diagnostic::on_unimplemented(
    message = "`Entity` is a handle, not a component of `{Self}`",
    label = "in a query write `Entity`, with no `&` or `&mut`; to store a handle, wrap it in a struct"
)]
pub trait StoresHandles {}

/// Nothing implements this.
#[diagnostic::on_unimplemented(
    message = "`{T}` is a reference, not a component of `{Self}`",
    label = "name the component alone, with no `&` or `&mut`; to store a reference, declare it under `components`"
)]
pub trait StoresReferences<T> {}

/// Nothing implements this.
#[diagnostic::on_unimplemented(
    message = "`{T}` is a tuple, not a component of `{Self}`",
    label = "give one component, or use `insert`, `fetch` or `take` for several; to store a tuple, declare it under `components`"
)]
pub trait StoresTuples<T> {}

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
