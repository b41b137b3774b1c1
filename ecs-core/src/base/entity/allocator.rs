use core::hint::{assert_unchecked, cold_path};

use super::{Entities, Entity};
use crate::base::mask::{BITS, Mask, RawMask, Word, bit, from_bit, ones};
use crate::base::memory::{Blank, Layout, Zeroed};

/// The slot of a dead entity that had the last generation. It is never used again.
const RETIRED: i32 = -i32::MAX;

/// Knows which entities are alive, and issues the lowest free index.
pub struct Allocator<L: Layout> {
    /// The generation of the entity that lives in each slot, or minus that of the last one that did. One comparison
    /// then tells whether a handle is alive.
    slots: Zeroed<i32, L::PerEntity<i32>>,
    alive: Mask<L>,
    disabled: Mask<L>,
    /// A bit per word of `alive`, set only if the word has no vacancy.
    full: Zeroed<Word, L::Summary>,
    /// In a wide registry, the groups of components that each entity may have.
    groups: Zeroed<u32, L::Groups>,
    counts: Counts,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    alive: usize,
    disabled: usize,
    /// No word below this one has a vacancy.
    cursor: usize,
    /// The vacancies of the word at `cursor`, or zero if they have to be looked up.
    known: Word,
    /// No word above this one has a live entity. It is never below `cursor`.
    last_live: usize,
    /// No word above this one was ever used.
    last_used: usize,
    any_retired: bool,
}

// SAFETY: inline arrays are valid as zeros, and zeros mean that no slot was ever used.
unsafe impl<L: Layout> Blank for Allocator<L> {
    const ZEROABLE: bool = L::INLINE;

    fn blank() -> Self {
        Self {
            slots: Blank::blank(),
            alive: Blank::blank(),
            disabled: Blank::blank(),
            full: Blank::blank(),
            groups: Blank::blank(),
            counts: Counts::default(),
        }
    }
}

impl<L: Layout> Allocator<L> {
    pub const BYTES: usize = Zeroed::<i32, L::PerEntity<i32>>::BYTES
        + 2 * Mask::<L>::BYTES
        + Zeroed::<Word, L::Summary>::BYTES
        + Zeroed::<u32, L::Groups>::BYTES;

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.counts.alive
    }

    /// How many more entities fit.
    pub fn room(&self) -> usize {
        let retired = || self.slots.iter().filter(|&&slot| slot == RETIRED).count();
        L::CAPACITY - self.len() - if self.counts.any_retired { retired() } else { 0 }
    }

    /// How many words of a mask can name a live entity.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.counts.last_live + 1
    }

    /// The index of a live entity.
    #[inline(always)]
    pub fn index_of(&self, entity: Entity) -> Option<usize> {
        let index = entity.index() as usize;
        (i64::from(*self.slots.get(index)?) == i64::from(entity.generation())).then_some(index)
    }

    /// The entity that lives at `index`.
    #[inline(always)]
    pub fn entity_at(&self, index: usize) -> Entity {
        Entity::at(index, self.slots[index])
    }

    pub fn iter(&self) -> Entities<'_> {
        Entities::new(&self.slots, self.alive.words(), self.len())
    }

    /// The lowest free index.
    #[inline(always)]
    pub fn vacancy(&mut self) -> Option<usize> {
        let (word, free) = self.vacancies()?;
        let index = word * BITS + free.trailing_zeros() as usize;
        // SAFETY: `free_in` leaves out the indices past the capacity. Knowing so spares each column a bounds check.
        unsafe { assert_unchecked(index < L::CAPACITY) };
        Some(index)
    }

    /// The lowest word with a vacancy, and its vacancies.
    #[inline(always)]
    pub fn vacancies(&mut self) -> Option<(usize, Word)> {
        if self.counts.known == 0 {
            cold_path();
            self.find_vacancies();
        }
        (self.counts.known != 0).then_some((self.counts.cursor, self.counts.known))
    }

    #[inline(never)]
    fn find_vacancies(&mut self) {
        let mut word = self.counts.cursor;
        loop {
            let free = self.free_in(word);
            if free != 0 {
                (self.counts.cursor, self.counts.known) = (word, free);
                return self.reach(word);
            }
            self.full[word / BITS] |= bit(word);
            let Some(next) = self.next_open_word(word + 1) else { return };
            word = next;
        }
    }

    /// The handle that the lowest free index at or above `from` would get.
    #[inline]
    pub fn peek(&self, from: usize) -> Option<Entity> {
        let from = from.max(self.counts.cursor * BITS);
        let (mut word, mut wanted) = (from / BITS, from_bit(from));
        while word < L::WORDS {
            if let Some(index) = ones(word, self.free_in(word) & wanted).next() {
                return Some(Entity::at(index, 1 - self.slots[index]));
            }
            (word, wanted) = (self.next_open_word(word + 1)?, Word::MAX);
        }
        None
    }

    #[inline]
    fn free_in(&self, word: usize) -> Word {
        let mut free = !self.alive.words()[word];
        if word == L::CAPACITY / BITS {
            free &= !from_bit(L::CAPACITY);
        }
        if self.counts.any_retired {
            free = ones(word, free).filter(|&index| self.slots[index] != RETIRED).map(bit).sum();
        }
        free
    }

    /// The first word at or above `from` that is not known to be full.
    #[inline]
    fn next_open_word(&self, from: usize) -> Option<usize> {
        let mut block = from / BITS;
        let mut open = !*self.full.get(block)? & from_bit(from);
        while open == 0 {
            block += 1;
            open = !*self.full.get(block)?;
        }
        ones(block, open).next().filter(|&word| word < L::WORDS)
    }

    #[inline]
    fn reach(&mut self, word: usize) {
        self.counts.last_live = self.counts.last_live.max(word);
        self.counts.last_used = self.counts.last_used.max(word);
    }

    /// Brings to life the index that [`vacancy`](Self::vacancy) just gave.
    #[inline(always)]
    pub fn occupy(&mut self, index: usize) -> Entity {
        let generation = 1 - self.slots[index];
        self.slots[index] = generation;
        self.alive.insert(index);
        self.counts.alive += 1;
        self.counts.known &= self.counts.known.wrapping_sub(1);
        Entity::at(index, generation)
    }

    /// Brings to life some of the indices that [`vacancies`](Self::vacancies) just gave.
    #[inline(always)]
    pub fn occupy_all(&mut self, word: usize, bits: Word) {
        if bits == Word::MAX {
            self.slots[word * BITS..][..BITS].iter_mut().for_each(|slot| *slot = 1 - *slot);
        } else {
            ones(word, bits).for_each(|index| self.slots[index] = 1 - self.slots[index]);
        }
        self.alive.words_mut()[word] |= bits;
        self.counts.known &= !bits;
        self.counts.alive += bits.count_ones() as usize;
    }

    /// Brings to life a handle that [`peek`](Self::peek) gave, and returns its index.
    #[inline]
    pub fn occupy_reserved(&mut self, entity: Entity) -> usize {
        let index = entity.index() as usize;
        assert!(self.slots[index] == 1 - entity.generation() as i32, "a reserved entity was issued twice");
        self.reach(index / BITS);
        self.occupy(index);
        self.counts.known = 0;
        index
    }

    /// Frees the slot of a live entity that has no components left.
    #[inline(always)]
    pub fn release(&mut self, index: usize) {
        let word = index / BITS;
        self.end_generation(index);
        if self.counts.disabled != 0 {
            self.set_enabled(index, true);
        }
        self.full[word / BITS] &= !bit(word);
        self.counts.alive -= 1;
        if word <= self.counts.cursor {
            (self.counts.cursor, self.counts.known) = (word, 0);
        }
        let alive = &mut self.alive.words_mut()[word];
        *alive &= !bit(index);
        if *alive == 0 {
            self.trim();
        }
    }

    /// Frees every slot, once no entity has components left.
    pub fn release_all(&mut self) {
        let words = self.words();
        for word in 0..words {
            match self.alive.words()[word] {
                Word::MAX => (word * BITS..(word + 1) * BITS).for_each(|index| self.end_generation(index)),
                alive => ones(word, alive).for_each(|index| self.end_generation(index)),
            }
        }
        self.alive.clear(words);
        self.disabled.clear(words);
        self.full[..words.div_ceil(BITS)].fill(0);
        self.counts = Counts { alive: 0, disabled: 0, cursor: 0, known: 0, last_live: 0, ..self.counts };
    }

    #[inline(always)]
    fn end_generation(&mut self, index: usize) {
        let slot = -self.slots[index];
        self.slots[index] = slot;
        self.counts.any_retired |= slot == RETIRED;
        if L::WIDE {
            self.groups[index] = 0;
        }
    }

    /// Lowers `last_live`, so that views stop at the entities that are left.
    #[inline(never)]
    fn trim(&mut self) {
        while self.counts.last_live > self.counts.cursor && self.alive.words()[self.counts.last_live] == 0 {
            self.counts.last_live -= 1;
        }
    }

    #[inline]
    pub fn is_enabled(&self, index: usize) -> bool {
        !self.disabled.contains(index)
    }

    #[inline]
    pub fn set_enabled(&mut self, index: usize, enabled: bool) {
        if enabled {
            self.counts.disabled -= usize::from(self.disabled.take(index));
        } else if self.is_enabled(index) {
            self.disabled.insert(index);
            self.counts.disabled += 1;
        }
    }

    /// The groups of components that the entity at `index` may have.
    #[inline(always)]
    pub fn groups(&self, index: usize) -> u32 {
        if L::WIDE { self.groups[index] } else { u32::MAX }
    }

    #[inline(always)]
    pub fn join_groups(&mut self, index: usize, groups: u32) {
        if L::WIDE {
            self.groups[index] |= groups;
        }
    }

    /// Becomes an exact copy of `source`, at a cost that follows the slots that either has used.
    pub fn copy_from(&mut self, source: &Self) {
        let words = self.counts.last_used.max(source.counts.last_used) + 1;
        let (slots, blocks) = (L::CAPACITY.min(words * BITS), words.div_ceil(BITS));
        self.slots[..slots].copy_from_slice(&source.slots[..slots]);
        self.alive.copy_from(&source.alive, words);
        self.disabled.copy_from(&source.disabled, words);
        self.full[..blocks].copy_from_slice(&source.full[..blocks]);
        if L::WIDE {
            self.groups[..slots].copy_from_slice(&source.groups[..slots]);
        }
        self.counts = source.counts;
    }

    /// Whether both hold the same live handles, enabled alike.
    pub fn same_entities(&self, other: &Self) -> bool {
        let words = self.words().max(other.words());
        self.iter().eq(other.iter()) && self.disabled.words()[..words] == other.disabled.words()[..words]
    }

    #[inline(always)]
    pub fn raw(&self) -> RawEntities {
        // SAFETY: the masks are borrowed.
        let (alive, disabled) = unsafe { (Mask::raw(&self.alive), Mask::raw(&self.disabled)) };
        RawEntities { slots: self.slots.as_ptr(), alive, disabled, any_disabled: self.counts.disabled != 0 }
    }
}

/// An [`Allocator`] as a view reads it: with no borrow and no bounds check.
#[derive(Clone, Copy)]
pub struct RawEntities {
    slots: *const i32,
    pub alive: RawMask,
    pub disabled: RawMask,
    pub any_disabled: bool,
}

impl RawEntities {
    /// # Safety
    ///
    /// The allocator is live and unchanged, and `index` is below the capacity.
    #[inline(always)]
    pub unsafe fn entity_at(&self, index: usize) -> Entity {
        // SAFETY: the caller's.
        Entity::at(index, unsafe { *self.slots.add(index) })
    }
}

#[cfg(feature = "serde")]
mod saving;
#[cfg(test)]
mod tests;
