//! Calling a function with its parameters taken from a registry.

use super::param::{Context, Param};
use crate::base::queue::Cursor;
use crate::base::unwind::finally;
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::state::{core_mut, core_of};

/// A function or closure of up to 12 parameters that a registry can supply. `P` is the tuple of their types.
pub trait System<R: Declared, P>: Sized {
    /// What it returns.
    type Output;

    /// Runs it, with a cursor per parameter that reads a queue if a schedule keeps them. Its commands stay queued.
    ///
    /// # Safety
    ///
    /// As for `Param::fetch`, for the call and for each parameter against what else is running.
    #[doc(hidden)]
    unsafe fn call_system(self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> Self::Output;
}

// With an impl per number of parameters, the compiler would say only that none applies. This one learns `P` first,
// which leaves one impl of `Call` to try, and so the error is about the parameter at fault.
impl<R: Declared, P, Output, Function: Takes<P, Returns = Output> + Call<R, P, Output>> System<R, P> for Function {
    type Output = Output;

    #[inline(always)]
    unsafe fn call_system(self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> Self::Output {
        // SAFETY: the caller's.
        unsafe { self.fetch_and_call(registry, context, cursors) }
    }
}

/// A function whose parameters, of whatever types, are the tuple `P`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    label = "give a function or closure of up to 12 parameters, without calling it"
)]
pub trait Takes<P> {
    type Returns;

    fn call_with(self, params: P) -> Self::Returns;
}

/// `System`, for one number of parameters.
pub trait Call<R: Declared, P, Output> {
    /// # Safety
    ///
    /// As for `System::call_system`.
    unsafe fn fetch_and_call(self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> Output;
}

macro_rules! system {
    ($(($P:ident $field:tt))*) => {
        impl<Function: FnOnce($($P),*) -> Output, Output, $($P),*> Takes<($($P,)*)> for Function {
            type Returns = Output;

            #[inline(always)]
            fn call_with(self, _params: ($($P,)*)) -> Output {
                self($(_params.$field),*)
            }
        }

        // The first bound lets the compiler infer the parameters. The second keeps them from outliving the call; as
        // a plain `FnOnce`, it would refuse an `impl FnMut(..)`.
        impl<R: Declared, Function, Output, $($P: Param<R>),*> Call<R, ($($P,)*), Output> for Function
        where
            Function: FnOnce($($P),*) -> Output + for<'w> Takes<($($P::Item<'w>,)*), Returns = Output>,
        {
            #[inline(always)]
            #[allow(unused_variables, unused_mut, unused_unsafe, clippy::unused_unit, reason = "a system with no parameters")]
            unsafe fn fetch_and_call(self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> Output {
                const { Access::assert_compatible::<R>(&[$($P::ACCESS),*]) };
                let mut cursors = cursors.iter_mut();
                // SAFETY: the caller's, and the assertion keeps the parameters from conflicting with each other.
                self.call_with(unsafe { ($($P::fetch(registry, context, $P::QUEUE.and_then(|_| cursors.next())),)*) })
            }
        }
    };
}

each_tuple!(system);

/// Runs a system outside a schedule, and then its commands.
#[inline]
#[track_caller]
pub fn run<R: Declared, P, S: System<R, P>>(registry: &mut R, system: S) -> S::Output {
    let clock = core_of(registry).clock;
    let context = Context { window: clock.frame(), dt: clock.dt };
    let mut registry = finally(registry, |registry| core_mut(*registry).discard_commands());
    // SAFETY: the whole registry is borrowed exclusively.
    let output = unsafe { system.call_system(&raw mut **registry, &context, &mut []) };
    core_mut(*registry).play_commands();
    output
}
