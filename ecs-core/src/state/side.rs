//! What a registry keeps for entities beside the columns.

use super::links::Tables;
#[cfg(feature = "alloc")]
use super::tags::Tags;
#[cfg(feature = "alloc")]
use crate::base::memory::Layout;
use crate::base::memory::blank_struct;
use crate::declare::Declared;

/// The tags and links, by entity index. Only live entities have any. No change to them runs the user's code.
///
/// Where a method takes `words`, every entity concerned is in that many words of a mask.
pub struct Side<R: Declared> {
    #[cfg(feature = "alloc")]
    pub tags: Tags,
    pub links: Tables<R>,
}

blank_struct!([R: Declared] Side<R> { tags if feature = "alloc", links });

impl<R: Declared> Side<R> {
    /// Lets go of an entity that is being destroyed.
    #[inline(always)]
    pub fn forget(&mut self, index: usize) {
        #[cfg(feature = "alloc")]
        if !R::Layout::INLINE {
            self.tags.forget(index);
        }
        self.links.all_mut().iter_mut().for_each(|table| table.forget(index));
    }

    pub fn clear(&mut self, words: usize) {
        #[cfg(feature = "alloc")]
        self.tags.clear();
        self.links.all_mut().iter_mut().for_each(|table| table.clear(words));
    }

    pub fn copy_from(&mut self, source: &Self, words: usize) {
        #[cfg(feature = "alloc")]
        self.tags.copy_from(&source.tags);
        let tables = self.links.all_mut().iter_mut().zip(source.links.all());
        tables.for_each(|(table, source)| table.copy_from(source, words));
    }

    /// Whether both hold the same, given that they have the same entities.
    pub fn same(&self, other: &Self, words: usize) -> bool {
        #[cfg(feature = "alloc")]
        if self.tags != other.tags {
            return false;
        }
        self.links.all().iter().zip(other.links.all()).all(|(table, other)| table.same(other, words))
    }
}
