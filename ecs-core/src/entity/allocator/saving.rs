//! The slots of an allocator as a save lists them.

use super::{Allocator, RETIRED};
use crate::entity::Entity;
use crate::mask::{BITS, ones};
use crate::memory::Layout;

impl<L: Layout> Allocator<L> {
    /// The last generation that a slot can have.
    pub const LAST_GENERATION: u32 = RETIRED.unsigned_abs();

    /// The last entity of each slot that was used and is now empty, in ascending index.
    pub fn dead(&self) -> impl Iterator<Item = Entity> + Clone {
        (0..=self.counts.last_used)
            .flat_map(|word| ones(word, !self.alive.words()[word]))
            .filter_map(|index| self.last_entity(index))
    }

    /// The disabled entities, in ascending index.
    pub fn disabled(&self) -> impl Iterator<Item = Entity> + Clone {
        (0..self.words()).flat_map(|word| ones(word, self.disabled.words()[word])).map(|index| self.entity_at(index))
    }

    /// Whether an entity lives at `index`, which may be any number.
    #[inline(always)]
    pub fn is_alive(&self, index: usize) -> bool {
        self.slots.get(index).is_some_and(|&slot| slot > 0)
    }

    /// The entity that has or last had the slot at `index`, which may be any number.
    #[inline]
    pub fn last_entity(&self, index: usize) -> Option<Entity> {
        self.slots.get(index).filter(|&&slot| slot != 0).map(|slot| Entity::at(index, slot.abs()))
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
