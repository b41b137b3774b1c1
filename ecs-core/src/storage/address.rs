//! Whether a storage's values have addresses, as types, so that `cargo check` reports a reference to a `Split` value.
//!
//! A bound on iterators would also refuse generic code, which has only `Has<T>` to go on. So a call that returns a
//! reference only *mentions* a type: in generic code an unknown one, which passes, and for a `Split` value one that is
//! ill-formed. Nothing here bears on soundness, and `assert_addressed` catches in the build what this cannot see.

use core::marker::PhantomData;

/// Nothing implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is `Split`, so this call cannot return a reference to it",
    label = "use `read`, `update` or `insert` for one entity, and `each` or the term `Val<{Self}>` in a view"
)]
pub trait Referenced<'a> {}

/// The ill-formed type.
pub struct NoAddress<'a, T: Referenced<'a>>(PhantomData<(&'a (), T)>);

/// The `Address` of a storage that keeps its values whole.
pub type Whole = fn(&());

/// The `Address` of `Split`. The compiler does not check a type under a binder until it is taken out.
pub type Lacks<T> = for<'a> fn(&'a ()) -> NoAddress<'a, T>;

/// Takes it out.
pub trait Address {
    type Check;
}

impl<F: FnOnce(&'static ()) -> C, C> Address for F {
    type Check = C;
}
