use core::iter::FusedIterator;
use core::slice;

use crate::base::entity::{Entities, Entity};
use crate::base::mask::{MaskWord, Ones, ones};

/// The entities that have one tag, in ascending index.
#[derive(Clone)]
#[must_use = "iterators do nothing until they are consumed"]
pub struct TaggedEntities<'w> {
    all: Entities<'w>,
    current: Ones,
    blocks: slice::Iter<'w, MaskWord>,
}

impl<'w> TaggedEntities<'w> {
    #[inline]
    pub(super) fn new(all: Entities<'w>, blocks: &'w [MaskWord]) -> Self {
        Self { all, current: ones(0, 0), blocks: blocks.iter() }
    }
}

impl Iterator for TaggedEntities<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        loop {
            if let Some(index) = self.current.next() {
                return Some(self.all.entity_at(index));
            }
            self.current = self.blocks.next().map(|block| ones(block.word, block.bits))?;
        }
    }
}

impl FusedIterator for TaggedEntities<'_> {}
