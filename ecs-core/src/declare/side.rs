//! State that a feature keeps beside the columns, such as tags.

use core::any::Any;
use core::fmt::Debug;

use super::Declared;
use crate::base::entity::Allocator;
use crate::base::memory::Blank;
use crate::base::record::{Record, Refusal, Sink};

/// What a feature keeps for entities, by index. Only live entities have any of it.
///
/// No method has a default, so that forgetting one is a compile error. A pair of side states is one too, and
/// `facade::Sides` lists them all.
pub trait SideState<R: Declared>: Blank + 'static {
    /// The part that is a `P`. An optimised build finds it at compile time.
    fn part<P: Any>(&self) -> Option<&P>;

    /// Like `part`, but mutable.
    fn part_mut<P: Any>(&mut self) -> Option<&mut P>;

    /// Lets go of an entity that is being destroyed.
    fn forget(&mut self, index: usize);

    /// An entity that must be destroyed before `root`, with nothing that must go before it, searching down from `from`;
    /// and where to search from next.
    fn dependent(&mut self, root: usize, from: usize) -> Option<(usize, usize)>;

    /// Lets go of every entity. They are all in the first `words` words.
    fn clear(&mut self, words: usize);

    /// Becomes a copy of `source`. The entities of both are in the first `words` words.
    fn copy_from(&mut self, source: &Self, words: usize);

    /// Gives a new entity what another has.
    fn duplicate(&mut self, original: usize, copy: usize);

    /// Takes over what an entity of another registry has. `moved` gives the new index of each of its entities.
    fn append(&mut self, source: &Self, original: usize, moved: &dyn Fn(usize) -> usize);

    /// Whether both hold the same, given that they have the same entities, in the first `words` words.
    fn same(&self, other: &Self, words: usize) -> bool;

    /// Reports what an entity has, for `Debug`.
    fn describe(&self, index: usize, entities: &Allocator<R::Layout>, report: &mut dyn FnMut(&str, &dyn Debug));

    /// Reports all that a save and a checksum cover.
    fn save<'a>(&'a self, sink: &mut dyn Sink<'a>);

    /// Takes a record from a save into a new registry, and returns whether it is of a sort that this keeps.
    fn load(&mut self, record: Record<'_>) -> Result<bool, Refusal>;

    /// Checks the records together, once all are in. The entities are in the first `words` words.
    fn check_loaded(&mut self, words: usize) -> Result<(), Refusal>;

    /// The memory reserved when the registry was made.
    fn bytes(&self) -> usize;
}

/// Implements `SideState` for a tuple of side states.
macro_rules! together {
    ($($Side:ident $field:tt),*) => {
        impl<R: Declared, $($Side: SideState<R>),*> SideState<R> for ($($Side,)*) {
            #[inline(always)]
            fn part<P: Any>(&self) -> Option<&P> {
                None$(.or(self.$field.part()))*
            }

            #[inline(always)]
            fn part_mut<P: Any>(&mut self) -> Option<&mut P> {
                None$(.or(self.$field.part_mut()))*
            }

            #[inline(always)]
            fn forget(&mut self, index: usize) {
                $(self.$field.forget(index);)*
            }

            #[inline(always)]
            fn dependent(&mut self, root: usize, from: usize) -> Option<(usize, usize)> {
                None$(.or_else(|| self.$field.dependent(root, from)))*
            }

            fn clear(&mut self, words: usize) {
                $(self.$field.clear(words);)*
            }

            fn copy_from(&mut self, source: &Self, words: usize) {
                $(self.$field.copy_from(&source.$field, words);)*
            }

            fn duplicate(&mut self, original: usize, copy: usize) {
                $(self.$field.duplicate(original, copy);)*
            }

            fn append(&mut self, source: &Self, original: usize, moved: &dyn Fn(usize) -> usize) {
                $(self.$field.append(&source.$field, original, moved);)*
            }

            fn same(&self, other: &Self, words: usize) -> bool {
                true $(&& self.$field.same(&other.$field, words))*
            }

            fn describe(&self, index: usize, entities: &Allocator<R::Layout>, report: &mut dyn FnMut(&str, &dyn Debug)) {
                $(self.$field.describe(index, entities, report);)*
            }

            fn save<'a>(&'a self, sink: &mut dyn Sink<'a>) {
                $(self.$field.save(sink);)*
            }

            fn load(&mut self, record: Record<'_>) -> Result<bool, Refusal> {
                Ok(false $(|| self.$field.load(record)?)*)
            }

            fn check_loaded(&mut self, words: usize) -> Result<(), Refusal> {
                $(self.$field.check_loaded(words)?;)*
                Ok(())
            }

            fn bytes(&self) -> usize {
                0 $(+ self.$field.bytes())*
            }
        }
    };
}

together!(A 0, B 1);
