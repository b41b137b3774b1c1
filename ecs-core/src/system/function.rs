//! Calling a function with its parameters taken from a registry.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;

use super::param::{Context, Lent, Param, Uses};
use crate::base::unwind::finally;
use crate::declare::Declared;
use crate::state::{core_mut, core_of, play_commands};

/// A function or closure of up to 12 parameters that a registry can supply. `P` is the tuple of their types.
pub trait System<R: Declared, P>: Sized {
    /// What it returns.
    type Output;

    /// What its parameters borrow. Evaluating it fails the build if they clash, or ask what the registry lacks.
    #[doc(hidden)]
    const USES: &'static Uses;

    /// Runs it. Its commands stay queued.
    ///
    /// # Safety
    ///
    /// For the call, the registry is live, and nothing else conflicts with `USES` or makes a structural change. If
    /// `USES` writes, `registry` may be written.
    #[doc(hidden)]
    unsafe fn call_system(self, registry: *mut R, context: &mut Context<'_>) -> Self::Output;
}

// The first bound lets the compiler learn `P`, so that an error is about the parameter at fault. The last keeps the
// parameters from outliving the call; as a plain `FnOnce`, it would refuse an `impl FnMut(..)`.
impl<R: Declared, P, Output, Function> System<R, P> for Function
where
    Function: Takes<P, Returns = Output>,
    P: Param<R> + Lent,
    Function: for<'w> Takes<P::For<'w>, Returns = Output>,
{
    type Output = Output;

    const USES: &'static Uses = {
        P::USES.assert_sound::<R>();
        &P::USES
    };

    #[inline(always)]
    unsafe fn call_system(self, registry: *mut R, context: &mut Context<'_>) -> Output {
        const { _ = <Self as System<R, P>>::USES };
        // SAFETY: the caller keeps others from conflicting with `USES`, and its assertion keeps the parameters from
        // conflicting with each other. The function accepts any lifetime, so it cannot keep them.
        <Self as Takes<P>>::call_with(self, unsafe { P::fetch(registry, context) })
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

macro_rules! takes {
    ($(($P:ident $field:tt))*) => {
        impl<Function: FnOnce($($P),*) -> Output, Output, $($P),*> Takes<($($P,)*)> for Function {
            type Returns = Output;

            #[inline(always)]
            fn call_with(self, _params: ($($P,)*)) -> Output {
                self($(_params.$field),*)
            }
        }
    };
}

each_tuple!(takes);

/// Runs a system outside a schedule, and then its commands.
#[inline]
#[track_caller]
pub fn run<R: Declared, P, S: System<R, P>>(registry: &mut R, system: S) -> S::Output {
    let (window, dt) = (core_of(registry).clock.frame(), core_of(registry).dt());
    let mut registry = finally(registry, |registry| core_mut(*registry).discard_commands());
    // SAFETY: the whole registry is borrowed exclusively.
    let output = unsafe { system.call_system(&raw mut **registry, &mut Context::new(window, dt, &mut [])) };
    play_commands(*registry);
    output
}

/// A system or a condition with its types forgotten, as a schedule keeps it.
#[cfg(feature = "alloc")]
pub struct Erased {
    function: Box<dyn Callable>,
    pub path: &'static str,
    pub uses: &'static Uses,
}

/// Like `dyn FnMut`, whose table would hold a second copy of the system, for `call_once`.
#[cfg(feature = "alloc")]
trait Callable {
    fn call(&mut self, registry: *mut (), context: &mut Context<'_>) -> bool;
}

#[cfg(feature = "alloc")]
impl<F: FnMut(*mut (), &mut Context<'_>) -> bool> Callable for F {
    fn call(&mut self, registry: *mut (), context: &mut Context<'_>) -> bool {
        self(registry, context)
    }
}

#[cfg(feature = "alloc")]
impl Erased {
    /// `allows` tells from its output whether the rest of its group may run.
    pub fn new<R: Declared, P, Output, F: 'static>(mut system: F, allows: impl Fn(Output) -> bool + 'static) -> Self
    where
        for<'a> &'a mut F: System<R, P, Output = Output>,
    {
        let function = Box::new(move |registry: *mut (), context: &mut Context<'_>| {
            // SAFETY: only `call` reaches this closure, and its caller lends an `R` as `call_system` requires.
            allows(unsafe { (&mut system).call_system(registry.cast(), context) })
        });
        Self { function, path: core::any::type_name::<F>(), uses: <&mut F>::USES }
    }

    /// # Safety
    ///
    /// As for `System::call_system`, and the registry is of the type that the system was erased for.
    #[inline]
    pub unsafe fn call(&mut self, registry: *mut (), context: &mut Context<'_>) -> bool {
        self.function.call(registry, context)
    }
}
