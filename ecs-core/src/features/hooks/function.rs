//! From a user's function to a hook.

use crate::base::entity::Entity;
use crate::base::message::fail;
use crate::declare::{Cause, ComponentOf, Declared, EventOf, Fill, HookCall, Hooks, ResourceOf};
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

    /// Whether it writes a resource that the save lacked.
    fn fills(_fill: &Fill<'_>) -> bool {
        false
    }

    /// Like `fetch`, but from the scratch registry if it writes something that the save had.
    ///
    /// # Safety
    ///
    /// As for `fetch`, with both registries.
    unsafe fn fetch_filling(registry: *mut R, fill: &Fill<'_>, context: &mut Context<'_>) -> Self {
        let is_diverted = Self::WRITES != 0 && !Self::fills(fill);
        // SAFETY: the caller lends both.
        unsafe { Self::fetch(if is_diverted { fill.scratch.cast() } else { registry }, context) }
    }
}

impl<R: Declared, T: ResourceOf<R>> HookParam<R> for Res<'_, T> {
    const WRITES: Writes = 0;
}

impl<R: Declared, T: ResourceOf<R>> HookParam<R> for ResMut<'_, T> {
    const WRITES: Writes = if R::DECLARATION.items[T::ID].transient { TRANSIENT_RESOURCES } else { OTHER_RESOURCES };

    fn fills(fill: &Fill<'_>) -> bool {
        (fill.is_missing)(T::ID)
    }
}

impl<R: Declared, T: EventOf<R>> HookParam<R> for EventsMut<'_, T> {
    const WRITES: Writes = EVENTS;
}

/// A function of an entity, a `&T`, and whatever the tuple `P` holds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a hook of `{T}`; write it as `fn(Entity, &{T}, ..)`, returning nothing",
    label = "after those two, take only `Res`, `ResMut` and `EventsMut`"
)]
pub trait HookFn<T, P> {
    fn call_with(self, entity: Entity, value: &T, params: P);
}

macro_rules! hook {
    ($(($P:ident $field:tt))*) => {
        #[diagnostic::do_not_recommend]
        impl<Function: FnOnce(Entity, &T, $($P),*), T, $($P),*> HookFn<T, ($($P,)*)> for Function {
            #[inline(always)]
            fn call_with(self, entity: Entity, value: &T, _params: ($($P,)*)) {
                self(entity, value, $(_params.$field),*)
            }
        }

        impl<R: Declared, $($P: HookParam<R>),*> HookParam<R> for ($($P,)*) {
            const WRITES: Writes = 0 $(| $P::WRITES)*;

            fn fills(_fill: &Fill<'_>) -> bool {
                false $(|| $P::fills(_fill))*
            }

            #[allow(unused_unsafe, clippy::unused_unit, reason = "the tuple may be empty")]
            unsafe fn fetch_filling(_registry: *mut R, _fill: &Fill<'_>, _context: &mut Context<'_>) -> Self {
                // SAFETY: the caller's promise covers each of them.
                unsafe { ($($P::fetch_filling(_registry, _fill, _context),)*) }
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
    pub const fn checked<F: HookFn<T, P>, P: HookParam<R>>(self, name: &str, _function: &F) -> Self {
        P::USES.assert_sound::<R>();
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
    /// Calls one of the functions, if it runs for this cause. The borrow keeps it from calling another meanwhile.
    #[inline(always)]
    pub fn run<F, P: HookParam<R> + Lent>(&mut self, function: F)
    where
        F: HookFn<T, P> + for<'w> HookFn<T, P::For<'w>>,
    {
        const { P::USES.assert_sound::<R>() };
        let runs = match self.cause {
            Cause::Change => true,
            Cause::Rewind => const { rebuilds(P::WRITES) },
            Cause::Fill(fill) => P::fills(fill),
        };
        if runs {
            // SAFETY: a `HookCall` lends the resources and events, which are all that these parameters reach, and the
            // assertion keeps them from clashing. The function accepts any lifetime, so it cannot keep them. Nothing
            // writes the clock meanwhile. A `Fill` lends its scratch registry likewise.
            let params = unsafe {
                let clock = (*core_ptr(self.registry)).clock;
                let context = &mut Context::new(clock.frame(), clock.dt);
                match self.cause {
                    Cause::Fill(fill) => P::fetch_filling(self.registry, fill, context),
                    _ => P::fetch(self.registry, context),
                }
            };
            <F as HookFn<T, P>>::call_with(function, self.entity, self.value, params);
        }
    }
}
