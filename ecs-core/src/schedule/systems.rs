//! What a schedule accepts, and how it forgets the types.

use alloc::boxed::Box;
use core::any::type_name;
use core::marker::PhantomData;

use crate::access::Access;
use crate::queue::Cursor;
use crate::registry::Declared;
use crate::system::{Context, Param, Source, System};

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
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be added to a schedule of `{R}`",
    label = "add a system that returns nothing and can be called again, or a tuple of them",
    note = "a system takes up to 12 of `View`, `Res`, `ResMut`, `Commands`, `Events`, `EventsMut`, `Removed` and `Dt`, or the registry alone"
)]
pub trait Systems<R: Declared, M> {
    /// Hands over each system in order.
    #[doc(hidden)]
    fn erase_each(self, take: &mut dyn FnMut(Erased<R>));
}

/// A system that returns `bool`, for [`run_if`](super::Scheduled::run_if). `P` is the tuple of its parameters.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a condition on `{R}`",
    label = "`run_if` takes a system that returns `bool`"
)]
pub trait Condition<R: Declared, P> {
    #[doc(hidden)]
    fn erase_condition(self) -> Erased<R>;
}

#[diagnostic::do_not_recommend]
impl<R: Declared, P: 'static, F: Repeatable<R, P, bool>> Condition<R, P> for F {
    fn erase_condition(self) -> Erased<R> {
        erase(self)
    }
}

/// Tells the `M` of one system from that of a tuple.
pub struct Lone<P>(P);

#[diagnostic::do_not_recommend]
impl<R: Declared, P: 'static, F: Repeatable<R, P, ()>> Systems<R, Lone<P>> for F {
    fn erase_each(self, take: &mut dyn FnMut(Erased<R>)) {
        take(erase(self));
    }
}

macro_rules! repeatable {
    ($(($P:ident $field:tt))*) => {
        impl<R: Declared, Function: 'static, Output, $($P: Param<R>),*> Repeatable<R, ($($P,)*), Output> for Function
        where
            Function: FnMut($($P),*) -> Output + for<'w> FnMut($($P::Item<'w>),*) -> Output,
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
        impl<R: Declared, $($M, $S: Systems<R, $M>),*> Systems<R, ($($M,)*)> for ($($S,)*) {
            fn erase_each(self, take: &mut dyn FnMut(Erased<R>)) {
                $(self.$field.erase_each(take);)*
            }
        }
    };
}

each_prefix!(tuple: (A MA 0) (B MB 1) (C MC 2) (D MD 3) (E ME 4) (F MF 5) (G MG 6) (H MH 7) (I MI 8) (J MJ 9) (K MK 10) (L ML 11));
