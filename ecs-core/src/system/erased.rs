//! A system with its type forgotten, as a schedule keeps it.

use alloc::boxed::Box;
use core::any::type_name;

use super::function::System;
use super::param::{Context, Param, Source};
use crate::base::queue::Cursor;
use crate::declare::Declared;
use crate::declare::access::Access;

/// A system that can be called again and again. `P` is the tuple of its parameters.
pub trait Repeatable<R: Declared, P, Output>: Sized + 'static {
    const ACCESS: &'static [Access];
    const QUEUES: &'static [Option<Source>];

    /// # Safety
    ///
    /// As for `System::call_system`.
    unsafe fn call_again(&mut self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> Output;
}

macro_rules! repeatable {
    ($(($P:ident $field:tt))*) => {
        impl<R: Declared, Function: 'static, Output, $($P: Param<R>),*> Repeatable<R, ($($P,)*), Output> for Function
        where
            Function: FnMut($($P),*) -> Output,
            for<'a> &'a mut Function: System<R, ($($P,)*), Output = Output>,
        {
            const ACCESS: &'static [Access] = &[$($P::ACCESS),*];
            const QUEUES: &'static [Option<Source>] = &[$($P::QUEUE),*];

            #[inline(always)]
            unsafe fn call_again(&mut self, registry: *mut R, context: &Context, cursors: &mut [Cursor]) -> Output {
                // SAFETY: the caller lends what the parameters borrow, as `call_system` requires.
                unsafe { <&mut Self as System<R, ($($P,)*)>>::call_system(self, registry, context, cursors) }
            }
        }
    };
}

each_tuple!(repeatable);

/// What a system or a condition returns.
pub trait Verdict: Sized {
    /// Whether the rest of its group may run.
    fn allows(self) -> bool {
        true
    }
}

impl Verdict for () {}

impl Verdict for bool {
    fn allows(self) -> bool {
        self
    }
}

type Function = dyn FnMut(*mut (), &Context, &mut [Cursor]) -> bool;

pub struct Erased {
    function: Box<Function>,
    pub path: &'static str,
    /// Per parameter.
    pub access: &'static [Access],
    queues: &'static [Option<Source>],
}

impl Erased {
    pub fn new<R: Declared, P, Output: Verdict, F: Repeatable<R, P, Output>>(mut system: F) -> Self {
        // SAFETY: only `call` reaches the closure, and its caller lends an `R` as `call_again` requires.
        let function: Box<Function> = Box::new(move |registry, context, cursors| {
            unsafe { system.call_again(registry.cast(), context, cursors) }.allows()
        });
        Self { function, path: type_name::<F>(), access: F::ACCESS, queues: F::QUEUES }
    }

    /// The queue of each of its cursors.
    pub fn sources(&self) -> impl Iterator<Item = &'static Source> + use<> {
        self.queues.iter().flatten()
    }

    /// # Safety
    ///
    /// As for `System::call_system`, and the registry is of the type that the system was erased for.
    #[inline]
    pub unsafe fn call(&mut self, registry: *mut (), context: &Context, cursors: &mut [Cursor]) -> bool {
        (self.function)(registry, context, cursors)
    }
}
