//! What becomes of tags when their entities are destroyed, copied, compared or saved.

use core::any::Any;
use core::fmt::{Debug, from_fn};

use super::index::Index;
use super::{Tag, Tags};
use crate::base::entity::Allocator;
use crate::base::memory::Layout;
use crate::base::record::{Label, Record, Refusal, Sink};
use crate::declare::{Declared, SideState};

impl<R: Declared> SideState<R> for Tags {
    #[inline(always)]
    fn part<P: Any>(&self) -> Option<&P> {
        <dyn Any>::downcast_ref(self)
    }

    #[inline(always)]
    fn part_mut<P: Any>(&mut self) -> Option<&mut P> {
        <dyn Any>::downcast_mut(self)
    }

    #[inline(always)]
    fn forget(&mut self, entity: usize) {
        #[cold]
        #[inline(never)]
        fn forget(tags: &mut Tags, entity: usize) {
            tags.change(|index| index.forget(entity));
        }
        if !R::Layout::INLINE && self.in_use {
            forget(self, entity);
        }
    }

    #[inline(always)]
    fn dependent(&mut self, _root: usize, _from: usize) -> Option<(usize, usize)> {
        None
    }

    fn clear(&mut self, _words: usize) {
        if self.in_use {
            self.change(|index| index.copy_from(Index::EMPTY));
        }
    }

    /// Keeps the memory that it had for the next copy.
    fn copy_from(&mut self, source: &Self, _words: usize) {
        if self.in_use || source.in_use {
            self.index.get_or_insert_default().copy_from(source.used().unwrap_or(Index::EMPTY));
            self.in_use = source.in_use;
        }
    }

    fn duplicate(&mut self, original: usize, copy: usize) {
        if self.in_use {
            self.change(|index| index.duplicate(original, copy));
        }
    }

    fn append(&mut self, source: &Self, original: usize, moved: &dyn Fn(usize) -> usize) {
        source.of(original).for_each(|tag| _ = self.insert(moved(original), tag));
    }

    fn same(&self, other: &Self, _words: usize) -> bool {
        self.used() == other.used()
    }

    fn describe(&self, index: usize, _: &Allocator<R::Layout>, report: &mut dyn FnMut(&str, &dyn Debug)) {
        if self.of(index).len() != 0 {
            report("tags", &from_fn(|f| f.debug_list().entries(self.of(index)).finish()));
        }
    }

    fn save<'a>(&'a self, sink: &mut dyn Sink<'a>) {
        for (tag, members) in self.used().unwrap_or(Index::EMPTY).all() {
            let label = match tag {
                Tag::Number(number) => Label::Number(number),
                Tag::Name(name) => Label::Name(name),
            };
            sink.set(label, members.blocks());
        }
    }

    fn load(&mut self, record: Record<'_>) -> Result<bool, Refusal> {
        let tag = |label| match label {
            Label::Number(number) => Tag::Number(number),
            Label::Name(name) => Tag::Name(name),
        };
        let is_new = match record {
            Record::Set(label) if !R::Layout::INLINE => self.members(tag(label)).is_empty(),
            Record::Member(label, index) if !R::Layout::INLINE => self.insert(index, tag(label)),
            _ => return Ok(false),
        };
        if is_new { Ok(true) } else { Err(Refusal::Repeated) }
    }

    fn check_loaded(&mut self, _words: usize) -> Result<(), Refusal> {
        Ok(())
    }

    fn bytes(&self) -> usize {
        0
    }
}
