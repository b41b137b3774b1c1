//! From a user's function to a hook.

use crate::base::entity::Entity;
use crate::base::message::fail;
use crate::declare::{Cause, ComponentOf, Declared, EventOf, HookCall, Hooks, ResourceOf};
use crate::state::core_ptr;
use crate::system::{Context, EventsMut, Lent, Param, Res, ResMut};

/// The sorts of state that a hook may write, as bits.
type Writes = u8;
const TRANSIENT_RESOURCES: Writes = 1;
const OTHER_RESOURCES: Writes = 2;
const EVENTS: Writes = 4;

/// A parameter that reaches no entity and no column, and so cannot disturb the change that runs a hook.
#[diagnostic::on_unimplemented(
    message = "a hook cannot take `{Self}`; after the entity and the value, take only `Res`, `ResMut` and `EventsMut`",
    label = "send an event to have a system do more"
)]
pub trait HookParam<R: Declared>: Param<R> {
    const WRITES: Writes;
}

impl<R: Declared, T: ResourceOf<R>> HookParam<R> for Res<'_, T> {
    const WRITES: Writes = 0;
}

impl<R: Declared, T: ResourceOf<R>> HookParam<R> for ResMut<'_, T> {
    const WRITES: Writes = if R::DECLARATION.items[T::ID].transient { TRANSIENT_RESOURCES } else { OTHER_RESOURCES };
}

impl<R: Declared, T: EventOf<R>> HookParam<R> for EventsMut<'_, T> {
    const WRITES: Writes = EVENTS;
}

/// A function of an entity, a `&T`, and whatever the tuple `P` holds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a hook of `{T}`; write it as `fn(Entity, &{T}, ..)`, returning nothing",
    label = "after those two, take only `Res`, `ResMut` and `EventsMut`"
)]
pub trait Shaped<T, P> {
    fn call_with(self, entity: Entity, value: &T, params: P);
}

/// The parameters of the hook `F` after the first two. They cannot outlive its call.
pub trait HookParams<R, T, F> {
    const WRITES: Writes;

    fn run(function: F, call: &HookCall<'_, R, T>);
}

macro_rules! hook {
    ($(($P:ident $field:tt))*) => {
        #[diagnostic::do_not_recommend]
        impl<Function: FnOnce(Entity, &T, $($P),*), T, $($P),*> Shaped<T, ($($P,)*)> for Function {
            #[inline(always)]
            fn call_with(self, entity: Entity, value: &T, _params: ($($P,)*)) {
                self(entity, value, $(_params.$field),*)
            }
        }

        impl<R: Declared, T, Function, $($P: HookParam<R> + Lent),*> HookParams<R, T, Function> for ($($P,)*)
        where
            Function: Shaped<T, Self> + for<'w> Shaped<T, ($($P::For<'w>,)*)>,
        {
            const WRITES: Writes = {
                <Self as Param<R>>::USES.assert_sound::<R>();
                0 $(| $P::WRITES)*
            };

            #[inline(always)]
            fn run(function: Function, call: &HookCall<'_, R, T>) {
                const { <Self as HookParams<R, T, Function>>::WRITES };
                // SAFETY: a `HookCall` lends the resources and events, which are all that these parameters reach, and
                // the assertion in `WRITES` keeps them from clashing. Nothing writes the clock meanwhile.
                let params = unsafe {
                    let clock = (*core_ptr(call.registry)).clock;
                    <Self as Param<R>>::fetch(call.registry, &mut Context::new(clock.frame(), clock.dt, &mut []))
                };
                <Function as Shaped<T, Self>>::call_with(function, call.entity, call.value, params);
            }
        }
    };
}

each_tuple!(hook);

/// Whether a hook writes nothing that a restore or a load rewinds, and so must run then too.
const fn rebuilds(writes: Writes) -> bool {
    writes & (OTHER_RESOURCES | EVENTS) == 0
}

impl<R: Declared, T: ComponentOf<R>> Hooks<R, T> {
    /// Notes one of the functions. Fails the build if a restore could neither run it nor skip it.
    #[must_use]
    #[track_caller]
    pub const fn checked<F: Shaped<T, P>, P: HookParams<R, T, F>>(self, name: &str, _function: &F) -> Self {
        let component = &R::DECLARATION.items[T::ID];
        if !rebuilds(P::WRITES) && P::WRITES & TRANSIENT_RESOURCES != 0 {
            fail(&[
                "the hook `",
                name,
                "` writes both a `#[transient]` resource and state that a restore rewinds; split it into two hooks",
            ]);
        }
        if component.transient && P::WRITES & OTHER_RESOURCES != 0 {
            fail(&[
                "the hook `",
                name,
                "` writes a resource that a restore rewinds, but `",
                component.name,
                "` is `#[transient]`; declare the resource `#[transient]` too",
            ]);
        }
        Self { any: true, any_rebuilds: self.any_rebuilds || rebuilds(P::WRITES), ..self }
    }
}

impl<R: Declared, T> HookCall<'_, R, T> {
    /// Calls one of the functions, if it runs for this cause.
    #[inline(always)]
    pub fn run<F: Shaped<T, P>, P: HookParams<R, T, F>>(&self, function: F) {
        if self.cause == Cause::Change || const { rebuilds(P::WRITES) } {
            P::run(function, self);
        }
    }
}
