//! Types that are mistaken for components, each with an error that gives the fix.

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
