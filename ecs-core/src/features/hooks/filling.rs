//! The hooks that run on a load because they write a resource that is newer than the save.

use crate::base::mask::ones;
use crate::declare::{Cause, Declared, Fill};
use crate::state::{Core, core_mut};

/// Runs such `on_add` hooks for every value, in ascending index.
#[inline]
pub fn fill_missing<R: Declared>(core: &mut Core<R>, is_missing: &dyn Fn(usize) -> bool) {
    if const { R::ANY_HOOK_FNS } && R::DECLARATION.resources().any(is_missing) {
        fill(core, is_missing);
    }
}

/// Apart, so that other loads take no stack for the scratch registry.
#[inline(never)]
fn fill<R: Declared>(core: &mut Core<R>, is_missing: &dyn Fn(usize) -> bool) {
    let scratch = &mut R::initial_registry();
    for word in 0..core.entities.words() {
        for index in ones(word, core.entities.alive_in(word)) {
            each_component!(|core: &mut Core<R>, scratch: &mut R, is_missing: &dyn Fn(usize) -> bool, index: usize| {
                if const { T::HOOKS.any } && core.holds::<T>(index) {
                    let fill = Fill { is_missing, scratch: core::ptr::from_mut(scratch).cast() };
                    core.run_add_hooks::<T>(index, Cause::Fill(&fill));
                    forget_events(core_mut(scratch));
                }
            });
        }
    }
}

fn forget_events<R: Declared>(scratch: &mut Core<R>) {
    each_event!(|scratch: &mut Core<R>| scratch.ring_mut::<T>().clear());
}
