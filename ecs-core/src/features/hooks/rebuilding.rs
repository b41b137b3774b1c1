//! The hooks that run on a restore or a load, because what they write is not rewound.

use crate::base::entity::Entity;
use crate::base::mask::{Word, ones};
use crate::declare::{Cause, ComponentOf, Declared, ItemVisitor};
use crate::state::Core;

/// Takes out, in ascending index, each value that has such hooks. A transient one stays if its entity does.
pub fn before_rewind<R: Declared>(core: &mut Core<R>, stays: impl Fn(Entity) -> bool) {
    if const { R::ANY_HOOK_FNS } {
        each_holder(core, |core, index| {
            let stays = stays(core.entities.entity_at(index));
            R::visit_components(&mut Leaving { core, index, stays });
        });
    }
}

/// Runs such hooks, in ascending index, for each value that has come back. A transient one was never away.
pub fn after_rewind<R: Declared>(core: &mut Core<R>) {
    if const { R::ANY_HOOK_FNS } {
        each_holder(core, |core, index| R::visit_components(&mut Arriving { core, index }));
    }
}

const fn rebuilds<R: Declared, T: ComponentOf<R>>() -> bool {
    T::HOOKS.any_rebuilds
}

/// Visits the entities that have a component with such hooks.
#[inline]
fn each_holder<R: Declared>(core: &mut Core<R>, mut visit: impl FnMut(&mut Core<R>, usize)) {
    for word in 0..core.entities.words() {
        let mut holders = Holders { core, word, bits: 0 };
        R::visit_components(&mut holders);
        ones(word, holders.bits).for_each(|index| visit(core, index));
    }
}

struct Holders<'a, R: Declared> {
    core: &'a Core<R>,
    word: usize,
    bits: Word,
}

impl<R: Declared> ItemVisitor<R> for Holders<'_, R> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { rebuilds::<R, T>() } {
            self.bits |= self.core.holders::<T>(self.word);
        }
    }
}

struct Leaving<'a, R: Declared> {
    core: &'a mut Core<R>,
    index: usize,
    stays: bool,
}

impl<R: Declared> ItemVisitor<R> for Leaving<'_, R> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { rebuilds::<R, T>() } && !(self.stays && R::DECLARATION.items[T::ID].transient) {
            self.core.detach_for::<T>(self.index, Cause::Rewind);
        }
    }
}

struct Arriving<'a, R: Declared> {
    core: &'a mut Core<R>,
    index: usize,
}

impl<R: Declared> ItemVisitor<R> for Arriving<'_, R> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { rebuilds::<R, T>() && !R::DECLARATION.items[T::ID].transient } && self.core.holds::<T>(self.index) {
            self.core.welcome::<T>(self.index, Cause::Rewind);
        }
    }
}
