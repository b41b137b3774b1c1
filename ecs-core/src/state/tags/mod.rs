//! The tags of every entity, by index.

#![deny(unsafe_code)]

mod index;
mod members;
mod spares;
mod table;

use alloc::boxed::Box;

use self::index::Index;
use self::members::Members;
use crate::base::memory::blank_struct;
use crate::base::tag::Tag;

/// The tags of one registry, by entity index. Only live entities have any. It is all zeros until the first.
pub struct Tags {
    /// Whether any entity has a tag, so that `destroy` need not look further.
    in_use: bool,
    /// Whether a large index has been freed. A game that fills another will do so again, so that one is kept.
    freed_once: bool,
    index: Option<Box<Index>>,
}

blank_struct!(Tags { in_use, freed_once, index });

impl Tags {
    #[inline]
    fn used(&self) -> Option<&Index> {
        self.index.as_deref().filter(|_| self.in_use)
    }

    #[cfg(feature = "serde")]
    pub fn bytes(&self) -> usize {
        self.used().map_or(0, Index::bytes)
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Index) -> T) -> T {
        let index = self.index.get_or_insert_default();
        let outcome = change(index);
        self.in_use = !index.is_empty();
        if !self.in_use && index.is_large() && !self.freed_once {
            (self.index, self.freed_once) = (None, true);
        }
        outcome
    }

    /// The tags of an entity, in ascending order.
    pub fn of(&self, entity: usize) -> impl ExactSizeIterator<Item = Tag<'_>> + Clone {
        self.used().unwrap_or(Index::EMPTY).tags_of(entity)
    }

    /// The entities that have a tag.
    pub fn members(&self, tag: Tag<'_>) -> &Members {
        self.used().and_then(|index| index.members(tag)).unwrap_or(Members::EMPTY)
    }

    /// Gives a tag to a live entity, and returns whether it was new to it.
    pub fn insert(&mut self, entity: usize, tag: Tag<'_>) -> bool {
        self.change(|index| index.insert(entity, tag))
    }

    /// Takes a tag from an entity, and returns whether it had it.
    pub fn remove(&mut self, entity: usize, tag: Tag<'_>) -> bool {
        self.in_use && self.change(|index| index.remove(entity, tag))
    }

    /// Each tag that is in use, with its entities, in no fixed order.
    #[cfg(feature = "serde")]
    pub fn all(&self) -> impl Iterator<Item = (Tag<'_>, &[crate::base::mask::MaskWord])> {
        self.used().unwrap_or(Index::EMPTY).all().map(|(tag, members)| (tag, members.blocks()))
    }

    /// The same in ascending order.
    #[cfg(feature = "serde")]
    pub fn sorted(&self) -> alloc::vec::Vec<(Tag<'_>, &[crate::base::mask::MaskWord])> {
        let mut all: alloc::vec::Vec<_> = self.all().collect();
        all.sort_unstable_by_key(|&(tag, _)| tag);
        all
    }

    /// Takes every tag from an entity.
    #[inline(always)]
    pub fn forget(&mut self, entity: usize) {
        #[cold]
        #[inline(never)]
        fn forget(tags: &mut Tags, entity: usize) {
            tags.change(|index| index.forget(entity));
        }
        if self.in_use {
            forget(self, entity);
        }
    }

    /// Gives a new entity the tags of another.
    pub fn duplicate(&mut self, original: usize, copy: usize) {
        if self.in_use {
            self.change(|index| index.duplicate(original, copy));
        }
    }

    pub fn clear(&mut self) {
        if self.in_use {
            self.change(|index| index.copy_from(Index::EMPTY));
        }
    }

    /// Keeps the memory that it had for the next copy.
    pub fn copy_from(&mut self, source: &Self) {
        if self.in_use || source.in_use {
            self.index.get_or_insert_default().copy_from(source.used().unwrap_or(Index::EMPTY));
            self.in_use = source.in_use;
        }
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.used() == other.used()
    }
}
