//! The hooks that run on a restore or a load, because what they write is not rewound.

use crate::base::entity::Allocator;
use crate::base::mask::{Word, ones};
use crate::base::unwind::{empty_despite_panic, finally};
use crate::declare::{Cause, ComponentOf, Declared};
use crate::state::Core;

/// Whether the entity at an index will still be there.
type Stays<'a, R> = &'a dyn Fn(&Allocator<<R as Declared>::Layout>, usize) -> bool;

/// An entity's index, and a component's id.
type Place = (usize, usize);

const ALL: Place = (usize::MAX, 0);

/// Takes out each value that has such hooks, and runs them in ascending index. A transient one stays if its entity does.
pub fn before_rewind<R: Declared>(core: &mut Core<R>, stays: Stays<'_, R>) {
    if const { R::ANY_HOOK_FNS } {
        // Hooks cannot see the columns, so the values leave afterwards, a column at a time.
        let mut work = finally((core, stays, (0, 0)), |work| empty_despite_panic(work, remove_before));
        let (core, _, end) = &mut *work;
        each_holder(core, |core, index| {
            each_component!(
                #[inline(always)]
                |core: &mut Core<R>, stays: Stays<'_, R>, index: usize, end: &mut Place| {
                    if const { T::HOOKS.any_rebuilds }
                        && core.holds::<T>(index)
                        && leaves::<R, T>(stays, &core.entities, index)
                    {
                        *end = (index, T::ID + 1);
                        core.run_hooks_in_place(T::HOOKS.on_remove, index, Cause::Rewind);
                    }
                }
            );
        });
        *end = ALL;
    }
}

fn leaves<R: Declared, T: ComponentOf<R>>(stays: Stays<'_, R>, entities: &Allocator<R::Layout>, index: usize) -> bool {
    !(const { R::DECLARATION.items[T::ID].transient } && stays(entities, index))
}

/// Drops the values whose hooks have run: those that leave, up to a place.
fn remove_before<R: Declared>(&mut (ref mut core, stays, end): &mut (&mut Core<R>, Stays<'_, R>, Place)) {
    each_component!(|core: &mut Core<R>, stays: Stays<'_, R>, end: Place| {
        if const { T::HOOKS.any_rebuilds } {
            if const { !R::DECLARATION.items[T::ID].transient } && end == ALL {
                return core.remove_all::<T, false>();
            }
            let has_left = |entities: &_, index| (index, T::ID) < end && leaves::<R, T>(stays, entities, index);
            core.remove_where::<T>(false, has_left, |_, _| {});
        }
    });
}

/// Runs such hooks, in ascending index, for each value that has come back. A transient one was never away.
pub fn after_rewind<R: Declared>(core: &mut Core<R>) {
    if const { R::ANY_HOOK_FNS } {
        each_holder(core, |core, index| {
            each_component!(
                #[inline(always)]
                |core: &mut Core<R>, index: usize| {
                    if const { T::HOOKS.any_rebuilds && !R::DECLARATION.items[T::ID].transient }
                        && core.holds::<T>(index)
                    {
                        core.run_add_hooks::<T>(index, Cause::Rewind);
                    }
                }
            );
        });
    }
}

/// Visits the entities that have a component with such hooks.
#[inline]
fn each_holder<R: Declared>(core: &mut Core<R>, mut visit: impl FnMut(&mut Core<R>, usize)) {
    for word in 0..core.entities.words() {
        let bits = &mut 0;
        each_component!(
            #[inline(always)]
            |core: &Core<R>, word: usize, bits: &mut Word| {
                if const { T::HOOKS.any_rebuilds } {
                    *bits |= core.holders::<T>(word);
                }
            }
        );
        ones(word, *bits).for_each(|index| visit(core, index));
    }
}
