use core::iter::FusedIterator;

use super::Entity;
use crate::base::mask::{Ones, Word, ones};

/// Every live entity in ascending index, disabled ones included.
#[derive(Clone)]
pub struct Entities<'a> {
    slots: &'a [i32],
    alive: &'a [Word],
    next_word: usize,
    current: Ones,
    left: usize,
}

impl<'a> Entities<'a> {
    pub(super) fn new(slots: &'a [i32], alive: &'a [Word], len: usize) -> Self {
        Self { slots, alive, next_word: 0, current: ones(0, 0), left: len }
    }

    /// The entity that lives at `index`, whether or not it has been yielded.
    #[inline]
    pub(crate) fn entity_at(&self, index: usize) -> Entity {
        Entity::at(index, self.slots[index])
    }
}

/// Turns handles into indices and back. Unlike an allocator, its type names no registry.
#[derive(Clone, Copy)]
pub struct Generations<'a>(pub(crate) &'a [i32]);

impl Generations<'_> {
    /// The index of a live entity.
    #[inline(always)]
    pub fn index_of(self, entity: Entity) -> Option<usize> {
        let index = entity.index() as usize;
        (i64::from(*self.0.get(index)?) == i64::from(entity.generation())).then_some(index)
    }

    /// The entity that lives at `index`.
    #[inline(always)]
    pub fn entity_at(self, index: usize) -> Entity {
        Entity::at(index, self.0[index])
    }
}

impl Iterator for Entities<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        self.left = self.left.checked_sub(1)?;
        loop {
            if let Some(index) = self.current.next() {
                return Some(self.entity_at(index));
            }
            self.current = ones(self.next_word, self.alive[self.next_word]);
            self.next_word += 1;
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Entities<'_> {}
impl FusedIterator for Entities<'_> {}
