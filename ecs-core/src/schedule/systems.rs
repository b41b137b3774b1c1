//! What a schedule accepts, and how it forgets the types.

use alloc::boxed::Box;
use core::any::type_name;
use core::marker::PhantomData;

use crate::base::queue::Cursor;
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::system::{Context, Param, Source, System, Takes};

/// A system that can be called again and again. `P` is the tuple of its parameters.
pub trait Repeatable<R: Declared, P, Output>: Sized + 'static {
    const ACCESS: &'static [Access];
    const QUEUES: &'static [Option<Source<R>>];

    /// # Safety
    ///
    /// As for `System::call_system`.
    unsafe fn call_again(&mut self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> Output;
}

/// What a system or a condition returns.
pub trait Verdict: 'static {
    /// Whether the rest of its group may run.
    fn allows(self) -> bool;
}

impl Verdict for () {
    fn allows(self) -> bool {
        true
    }
}

impl Verdict for bool {
    fn allows(self) -> bool {
        self
    }
}

/// A [`Repeatable`] of any type.
pub trait Call<R> {
    /// # Safety
    ///
    /// As for `System::call_system`.
    unsafe fn call(&mut self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> bool;
}

struct Typed<F, P, Output>(F, PhantomData<fn(P) -> Output>);

impl<R: Declared, P, Output: Verdict, F: Repeatable<R, P, Output>> Call<R> for Typed<F, P, Output> {
    unsafe fn call(&mut self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> bool {
        // SAFETY: the caller's.
        unsafe { self.0.call_again(registry, context, cursors) }.allows()
    }
}

/// A system with its type forgotten.
pub struct Erased<R: 'static> {
    pub(super) function: Box<dyn Call<R>>,
    pub(super) path: &'static str,
    /// Per parameter.
    pub(super) access: &'static [Access],
    /// Per parameter.
    pub(super) queues: &'static [Option<Source<R>>],
}

fn erase<R: Declared, P: 'static, Output: Verdict, F: Repeatable<R, P, Output>>(function: F) -> Erased<R> {
    let function = Box::new(Typed(function, PhantomData));
    Erased { function, path: type_name::<F>(), access: F::ACCESS, queues: F::QUEUES }
}

/// A system that returns nothing, or a tuple of up to 12 such, which may nest. `M` is inferred, and holds the types of
/// their parameters.
pub trait Systems<R: Declared, M> {
    /// Hands over each system in order.
    #[doc(hidden)]
    fn erase_each(self, take: &mut dyn FnMut(Erased<R>));
}

// As for `System`, learning `M` first makes an error be about the parameter at fault.
impl<R: Declared, M, S: Shaped<M> + Erase<R, M>> Systems<R, M> for S {
    fn erase_each(self, take: &mut dyn FnMut(Erased<R>)) {
        self.erase(take);
    }
}

/// A function or a tuple of them whose parameters, of whatever types, are in `M`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be added to a schedule",
    label = "give a function or closure of up to 12 parameters, or a tuple of up to 12 of them"
)]
pub trait Shaped<M> {}

/// `Systems`, for one shape.
pub trait Erase<R: Declared, M> {
    fn erase(self, take: &mut dyn FnMut(Erased<R>));
}

/// A system that returns `bool`, for [`run_if`](super::Scheduled::run_if). `P` is the tuple of its parameters.
pub trait Condition<R: Declared, P> {
    #[doc(hidden)]
    fn erase_condition(self) -> Erased<R>;
}

impl<R: Declared, P: 'static, F: Takes<P> + Repeatable<R, P, bool>> Condition<R, P> for F {
    fn erase_condition(self) -> Erased<R> {
        erase(self)
    }
}

/// Tells the `M` of one system from that of a tuple.
pub struct Lone<P>(P);

#[diagnostic::do_not_recommend]
impl<P, F: Takes<P>> Shaped<Lone<P>> for F {}

impl<R: Declared, P: 'static, F: Repeatable<R, P, ()>> Erase<R, Lone<P>> for F {
    fn erase(self, take: &mut dyn FnMut(Erased<R>)) {
        take(erase(self));
    }
}

macro_rules! repeatable {
    ($(($P:ident $field:tt))*) => {
        impl<R: Declared, Function: 'static, Output, $($P: Param<R>),*> Repeatable<R, ($($P,)*), Output> for Function
        where
            Function: FnMut($($P),*) -> Output,
            for<'a> &'a mut Function: System<R, ($($P,)*), Output = Output>,
        {
            const ACCESS: &'static [Access] = &[$($P::ACCESS),*];
            const QUEUES: &'static [Option<Source<R>>] = &[$($P::QUEUE),*];

            #[inline(always)]
            unsafe fn call_again(&mut self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> Output {
                // SAFETY: the caller's.
                unsafe { <&mut Self as System<R, ($($P,)*)>>::call_system(self, registry, context, cursors) }
            }
        }
    };
}

each_tuple!(repeatable);

macro_rules! tuple {
    () => {};
    ($(($S:ident $M:ident $field:tt))*) => {
        impl<$($M, $S: Shaped<$M>),*> Shaped<($($M,)*)> for ($($S,)*) {}

        impl<R: Declared, $($M, $S: Erase<R, $M>),*> Erase<R, ($($M,)*)> for ($($S,)*) {
            fn erase(self, take: &mut dyn FnMut(Erased<R>)) {
                $(self.$field.erase(take);)*
            }
        }
    };
}

each_prefix!(tuple: (A MA 0) (B MB 1) (C MC 2) (D MD 3) (E ME 4) (F MF 5) (G MG 6) (H MH 7) (I MI 8) (J MJ 9) (K MK 10) (L ML 11));
