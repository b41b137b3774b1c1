//! Bounds that would fail anyway, under names whose errors give the fix.

/// `Default`, for a resource that is declared with no value.
#[diagnostic::on_unimplemented(
    message = "the resource `{Self}` has no initial value; declare it as `Name: value`, or implement `Default`"
)]
pub trait Initial {
    /// The default.
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Initial for T {
    #[inline]
    fn initial() -> Self {
        T::default()
    }
}

/// `Send`, for a value that a command holds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Send`, so `Commands` cannot hold it",
    label = "make it `Send`, as with `Arc` for `Rc`, or add it in a system that takes the whole registry"
)]
pub trait SendToCommands: Send {}

#[diagnostic::do_not_recommend]
impl<T: Send> SendToCommands for T {}

/// `Send`, for a scheduled system or its parameters.
#[cfg(feature = "alloc")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Send`, and a schedule may run this system on any thread",
    label = "use `add_local`, or make all that it takes and captures `Send`"
)]
pub trait SendToThreads: Send {}

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<T: Send> SendToThreads for T {}
