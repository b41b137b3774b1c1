//! What a schedule accepts.

use alloc::boxed::Box;
use core::marker::PhantomData;

use super::list::SystemList;
use super::task::Duty;
use crate::declare::Declared;
use crate::system::{Answer, Erased, Failure, System, Takes};

/// A system that returns nothing or a `Result<(), E>`, or a tuple of up to 12 such, which may nest. `M` is inferred, and holds the types of
/// their parameters.
pub trait Systems<R: Declared, M> {
    #[doc(hidden)]
    type ClashChecks: Checks
    where
        Self: Sized;

    /// Puts each system in the last group, in order.
    #[doc(hidden)]
    fn erase_each(self, list: &mut SystemList, duty: Duty);
}

// As for `System`, learning `M` first makes an error be about the parameter at fault.
impl<R: Declared, M, S: Shaped<M> + Erase<R, M>> Systems<R, M> for S {
    type ClashChecks = (R, M, S);

    fn erase_each(self, list: &mut SystemList, duty: Duty) {
        self.erase(list, duty);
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
    const EACH_CHECKED: ();

    fn erase(self, list: &mut SystemList, duty: Duty);
}

/// A system that returns `bool`, for [`run_if`](super::Scheduled::run_if). `P` is the tuple of its parameters.
pub trait Condition<R: Declared, P> {
    #[doc(hidden)]
    type ClashChecks: Checks
    where
        Self: Sized;

    #[doc(hidden)]
    fn erase_condition(self, list: &mut SystemList);
}

impl<R: Declared, P: 'static, F: Takes<P> + 'static> Condition<R, P> for F
where
    for<'a> &'a mut F: System<R, P, Output = bool>,
{
    type ClashChecks = (R, P, F, bool);

    fn erase_condition(self, list: &mut SystemList) {
        list.push_task(
            Erased::new::<R, P, bool, F>(self, |allows| if allows { Ok(()) } else { Err(None) }),
            Duty::Condition,
        );
    }
}

/// Every type. `on_event::<E>` can have no second type parameter, and `impl Systems<R, impl Sized>` is allowed only as
/// the bound of an associated type.
pub trait Itself {
    type This;

    fn itself(self) -> Self::This;
}

impl<T> Itself for T {
    type This = T;

    fn itself(self) -> T {
        self
    }
}

/// The checks of a `Systems` or a `Condition`. As a constant of those traits, they would rule out `dyn`.
pub trait Checks {
    /// Evaluating it fails the build if the parameters of a system clash.
    const CHECKED: ();
}

impl<R: Declared, M, S: Erase<R, M>> Checks for (R, M, S) {
    const CHECKED: () = S::EACH_CHECKED;
}

impl<R: Declared, P, F> Checks for (R, P, F, bool)
where
    for<'a> &'a mut F: System<R, P>,
{
    const CHECKED: () = _ = <&mut F as System<R, P>>::USES;
}

/// Proof that a value of the type `S` passed its checks.
///
/// A failed check is reported with the line of a call only if the function that is called evaluates it. Those take an
/// `impl Trait`, which has no name, so they make one of these in a `const` block and let [`of`](Self::of) infer `S`.
pub struct ClashFree<S>(PhantomData<S>);

impl<S> ClashFree<S> {
    pub const fn systems<R: Declared, M>() -> Self
    where
        S: Systems<R, M>,
    {
        let () = S::ClashChecks::CHECKED;
        Self(PhantomData)
    }

    pub const fn condition<R: Declared, P>() -> Self
    where
        S: Condition<R, P>,
    {
        let () = S::ClashChecks::CHECKED;
        Self(PhantomData)
    }

    #[inline(always)]
    pub fn of(self, value: S) -> S {
        value
    }
}

/// What a scheduled system may return.
#[diagnostic::on_unimplemented(
    message = "a scheduled system cannot return `{Self}`",
    label = "return nothing, or `Result<(), E>` for an `E` that converts to `Box<dyn Error + Send + Sync>`"
)]
pub trait Outcome {
    fn into_answer(self) -> Answer;
}

#[diagnostic::do_not_recommend]
impl Outcome for () {
    #[inline(always)]
    fn into_answer(self) -> Answer {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<E: Into<Failure>> Outcome for Result<(), E> {
    #[inline]
    fn into_answer(self) -> Answer {
        self.map_err(|error| Some(Box::new(error.into())))
    }
}

/// It names the type `!`, which a closure returns if its body is only a `panic!`.
pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

#[diagnostic::do_not_recommend]
impl Outcome for <fn() -> ! as Returns>::Output {
    fn into_answer(self) -> Answer {
        self
    }
}

/// Tells the `M` of one system from that of a tuple.
pub struct Lone<P>(P);

#[diagnostic::do_not_recommend]
impl<P, F: Takes<P>> Shaped<Lone<P>> for F {}

impl<R: Declared, P: 'static, F: Takes<P, Returns: Outcome + 'static> + 'static> Erase<R, Lone<P>> for F
where
    for<'a> &'a mut F: System<R, P, Output = F::Returns>,
{
    const EACH_CHECKED: () = _ = <&mut F as System<R, P>>::USES;

    fn erase(self, list: &mut SystemList, duty: Duty) {
        list.push_task(Erased::new::<R, P, F::Returns, F>(self, Outcome::into_answer), duty);
    }
}

macro_rules! tuple {
    () => {};
    ($(($S:ident $M:ident $field:tt))*) => {
        impl<$($M, $S: Shaped<$M>),*> Shaped<($($M,)*)> for ($($S,)*) {}

        impl<R: Declared, $($M, $S: Erase<R, $M>),*> Erase<R, ($($M,)*)> for ($($S,)*) {
            const EACH_CHECKED: () = _ = [$($S::EACH_CHECKED),*];

            fn erase(self, list: &mut SystemList, duty: Duty) {
                $(self.$field.erase(list, duty);)*
            }
        }
    };
}

each_prefix!(tuple: (A MA 0) (B MB 1) (C MC 2) (D MD 3) (E ME 4) (F MF 5) (G MG 6) (H MH 7) (I MI 8) (J MJ 9) (K MK 10) (L ML 11));
