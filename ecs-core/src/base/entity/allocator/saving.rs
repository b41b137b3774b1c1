//! The slots of an allocator as a save lists them.

use core::num::NonZero;
use core::ops::RangeInclusive;

use super::{Allocator, PAGE, RETIRED};
use crate::base::entity::Entity;
use crate::base::mask::{BITS, Word, bit, ones};
use crate::base::memory::Layout;

impl<L: Layout> Allocator<L> {
    /// The last generation that a slot can have.
    pub const LAST_GENERATION: u32 = RETIRED.unsigned_abs();

    /// The words of the mask of disabled entities.
    pub fn disabled_mask(&self) -> &[Word] {
        &self.disabled.words()[..self.words()]
    }

    /// How many words have a slot that was ever used.
    pub fn used_words(&self) -> usize {
        self.counts.last_used + 1
    }

    /// The slots of one of those words that were used and are now empty.
    pub fn dead_in(&self, word: usize) -> Word {
        let mut dead = 0;
        for index in ones(word, !self.alive.words()[word]) {
            dead |= bit(index) * Word::from(self.last_entity(index).is_some());
        }
        dead
    }

    /// The generation of the entity that has or last had the slot at `index`.
    #[inline]
    pub fn generation(&self, index: usize) -> u32 {
        self.slots[index].unsigned_abs()
    }

    /// Brings to life some slots of a word, with one generation for each, unless one is out of range or a slot was used.
    #[inline]
    pub fn try_install_word(&mut self, word: usize, bits: Word, generations: &[u32]) -> bool {
        let end = word.saturating_add(1).saturating_mul(BITS);
        let Some(slots) = self.slots.get_mut(end - BITS..end) else { return false };
        if !fill_unused(slots, bits, generations) {
            return false;
        }
        self.mark_alive(word, bits);
        self.counts.alive += generations.len();
        true
    }

    /// The index of the first live entity of a page.
    pub fn first_in_page(&self, page: usize) -> Option<usize> {
        NonZero::new(self.alive_in_page(page)).map(|alive| page * PAGE + alive.trailing_zeros() as usize)
    }

    /// The entity that has or last had the slot at `index`, which may be any number.
    #[inline]
    pub fn last_entity(&self, index: usize) -> Option<Entity> {
        self.slots.get(index).filter(|&&slot| slot != 0).map(|slot| Entity::at(index, slot.abs()))
    }

    /// The used slots past the capacity, as their last index and the last generation of any. With none, both are 0.
    pub fn dead_beyond(&self) -> (u32, u32) {
        (self.counts.beyond_end, self.counts.beyond_generation)
    }

    /// Notes that some slots were used, up to a generation. Those that it has and knows nothing of become dead.
    pub fn install_dead(&mut self, indices: RangeInclusive<u32>, generation: u32) {
        for index in indices.clone().map(|index| index as usize).take_while(|&index| index < L::CAPACITY) {
            if self.slots[index] == 0 {
                self.install(Entity::at(index, generation as i32), false);
            }
        }
        if *indices.end() as usize >= L::CAPACITY {
            self.counts.beyond_end = self.counts.beyond_end.max(*indices.end());
            self.counts.beyond_generation = self.counts.beyond_generation.max(generation);
        }
    }

    /// Gives a slot that was never used to an entity, alive or dead.
    #[inline]
    pub fn install(&mut self, entity: Entity, alive: bool) {
        let (index, generation) = (entity.index() as usize, entity.generation() as i32);
        assert!(self.slots[index] == 0 && generation > 0, "the loader checks a handle before installing it");
        if alive {
            self.slots[index] = 1 - generation;
            self.occupy_reserved(entity);
        } else {
            self.slots[index] = generation;
            self.end_generation(index);
            self.counts.last_used = self.counts.last_used.max(index / BITS);
        }
    }
}

#[inline]
fn fill_unused(slots: &mut [i32], bits: Word, generations: &[u32]) -> bool {
    let is_bad = generations.iter().fold(false, |any, &generation| any | (generation.cast_signed() <= 0));
    if is_bad || slots.iter().fold(0, |all, slot| all | slot) != 0 {
        return false;
    }
    ones(0, bits).zip(generations).for_each(|(offset, generation)| slots[offset] = generation.cast_signed());
    true
}
