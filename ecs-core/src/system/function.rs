//! Calling a function with its parameters taken from a registry.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;

#[cfg(feature = "alloc")]
use super::param::Failure;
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
    let mut context = Context::within(core_of(registry));
    let mut registry = finally(registry, |registry| core_mut(*registry).discard_commands());
    // SAFETY: the whole registry is borrowed exclusively.
    let output = unsafe { system.call_system(&raw mut **registry, &mut context) };
    play_commands(*registry);
    output
}

/// A system or a condition with its types forgotten, as a schedule keeps it.
#[cfg(feature = "alloc")]
pub struct Erased {
    function: Box<dyn Callable>,
    pub path: &'static str,
    pub type_id: core::any::TypeId,
    /// Whether it holds anything besides its code.
    pub captures: bool,
    pub uses: &'static Uses,
}

/// How a run went: well, or with a condition's refusal, or with a system's error.
#[cfg(feature = "alloc")]
pub type Answer = Result<(), Option<Box<Failure>>>;

/// Like `dyn FnMut`, whose table would hold a second copy of the system, for `call_once`.
#[cfg(feature = "alloc")]
trait Callable {
    fn call(&mut self, registry: *mut (), context: &mut Context<'_>) -> Answer;
}

#[cfg(feature = "alloc")]
impl<F: FnMut(*mut (), &mut Context<'_>) -> Answer> Callable for F {
    fn call(&mut self, registry: *mut (), context: &mut Context<'_>) -> Answer {
        self(registry, context)
    }
}

#[cfg(feature = "alloc")]
impl Erased {
    pub fn new<R: Declared, P, Output, F: 'static>(mut system: F, answer: impl Fn(Output) -> Answer + 'static) -> Self
    where
        for<'a> &'a mut F: System<R, P, Output = Output>,
    {
        let function = Box::new(move |registry: *mut (), context: &mut Context<'_>| {
            // SAFETY: only `call` reaches this closure, and its caller lends an `R` as `call_system` requires.
            answer(unsafe { (&mut system).call_system(registry.cast(), context) })
        });
        Self {
            function,
            path: core::any::type_name::<F>(),
            type_id: core::any::TypeId::of::<F>(),
            captures: size_of::<F>() > 0,
            uses: <&mut F>::USES,
        }
    }

    /// # Safety
    ///
    /// As for `System::call_system`, and the registry is of the type that the system was erased for.
    #[inline]
    pub unsafe fn call(&mut self, registry: *mut (), context: &mut Context<'_>) -> Answer {
        self.function.call(registry, context)
    }
}
