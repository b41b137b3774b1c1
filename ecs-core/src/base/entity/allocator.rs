use core::hint::cold_path;

use self::births::Births;
use super::{Entities, Entity, Generations};
use crate::base::mask::{BITS, Mask, Word, bit, ones};
use crate::base::memory::{Layout, PAGE, Zeroed, blank_struct};

/// The slot of a dead entity that had the last generation. It is never used again.
const RETIRED: i32 = -i32::MAX;

/// Knows which entities are alive. [`Vacancies`](super::Vacancies) chooses their slots.
pub struct Allocator<L: Layout> {
    /// The generation of the entity that lives in each slot, or minus that of the last one that did. One comparison
    /// then tells whether a handle is alive.
    slots: Zeroed<i32, L::PerEntity<i32>>,
    alive: Mask<L>,
    disabled: Mask<L>,
    /// In a wide registry, which bands each entity may have a component in. A band is a few neighbours in the
    /// declaration.
    bands: Zeroed<u32, L::Bands>,
    births: Births<L>,
    counts: Counts,
    /// A hash of the kind that each entity was spawned as, for the advisor.
    #[cfg(feature = "profile")]
    pub kind_hashes: Zeroed<u8, L::PerEntity<u8>>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    alive: usize,
    disabled: usize,
    /// No word above this one has a live entity.
    last_live: usize,
    /// No word above this one was ever used.
    last_used: usize,
    retired: usize,
    /// The slots from the capacity through this one were used by a build with a larger one, and came here through a save.
    beyond_end: u32,
    /// None of their handles had a later generation.
    beyond_generation: u32,
}

blank_struct!([L: Layout] Allocator<L> { slots, alive, disabled, bands, births, counts, kind_hashes if feature = "profile" });
blank_struct!(Counts { alive, disabled, last_live, last_used, retired, beyond_end, beyond_generation });

impl<L: Layout> Allocator<L> {
    pub const BYTES: usize = Zeroed::<i32, L::PerEntity<i32>>::BYTES
        + 2 * Mask::<L>::BYTES
        + Zeroed::<u32, L::Bands>::BYTES
        + Births::<L>::BYTES
        + if cfg!(feature = "profile") { L::CAPACITY } else { 0 };

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.counts.alive
    }

    /// How many words of a mask can name a live entity.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.counts.last_live + 1
    }

    /// The index of a live entity.
    #[inline(always)]
    pub fn index_of(&self, entity: Entity) -> Option<usize> {
        self.generations().index_of(entity)
    }

    /// Whether an entity lives at `index`, which may be any number.
    #[inline(always)]
    pub fn is_alive(&self, index: usize) -> bool {
        self.slots.get(index).is_some_and(|&slot| slot > 0)
    }

    /// The live entities of one word.
    #[inline]
    pub fn alive_in(&self, word: usize) -> Word {
        self.alive.words()[word]
    }

    /// The entity that lives at `index`.
    #[inline(always)]
    pub fn entity_at(&self, index: usize) -> Entity {
        self.generations().entity_at(index)
    }

    #[inline(always)]
    pub fn generations(&self) -> Generations<'_> {
        Generations(&self.slots)
    }

    pub fn iter(&self) -> Entities<'_> {
        Entities::new(&self.slots, self.alive.words(), self.len())
    }

    /// The slots that are alive or retired.
    pub(super) fn held(&self) -> usize {
        self.counts.alive + self.counts.retired
    }

    /// No page from this one on was ever used.
    pub fn pages(&self) -> usize {
        self.counts.last_used * BITS / PAGE + 1
    }

    #[inline]
    pub(super) fn alive_in_page(&self, page: usize) -> u64 {
        bits_of_page(self.alive.words(), page)
    }

    /// The slots of a page that are alive or retired.
    #[inline]
    pub(super) fn held_in_page(&self, page: usize) -> u64 {
        self.alive_in_page(page) | if self.counts.retired != 0 { retired_in_page(&self.slots, page) } else { 0 }
    }

    /// The handle that a free slot would get.
    #[inline(always)]
    pub fn next_at(&self, index: usize) -> Entity {
        Entity::at(index, 1 - self.slots[index])
    }

    /// Brings to life a slot that was just taken, or promised to a command.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn occupy(&mut self, index: usize) -> Entity {
        let generation = 1 - self.slots[index];
        self.slots[index] = generation;
        self.mark_alive(index / BITS, bit(index));
        self.counts.alive += 1;
        Entity::at(index, generation)
    }

    /// The same for some slots of a word.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn occupy_all(&mut self, word: usize, bits: Word) {
        match bits {
            0 => return,
            Word::MAX => self.slots[word * BITS..][..BITS].iter_mut().for_each(|slot| *slot = 1 - *slot),
            _ => ones(word, bits).for_each(|index| self.slots[index] = 1 - self.slots[index]),
        }
        self.mark_alive(word, bits);
        self.counts.alive += bits.count_ones() as usize;
    }

    /// Brings to life a handle that [`next_at`](Self::next_at) gave, and returns its index.
    #[inline]
    pub fn occupy_reserved(&mut self, entity: Entity) -> usize {
        let index = entity.index() as usize;
        assert!(self.slots[index] == 1 - entity.generation() as i32, "a reserved entity was issued twice");
        self.occupy(index);
        index
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_alive(&mut self, word: usize, bits: Word) {
        let was_empty = self.alive.words()[word] == 0;
        self.alive.insert_word(word, bits);
        if was_empty {
            cold_path();
            self.counts.last_live = self.counts.last_live.max(word);
            self.counts.last_used = self.counts.last_used.max(word);
        }
    }

    /// Ends a live entity that has no components left. Returns whether its slot can be used again.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn release(&mut self, index: usize) -> bool {
        let is_reusable = self.end_generation(index);
        if self.counts.disabled != 0 {
            self.set_enabled(index, true);
        }
        self.counts.alive -= 1;
        self.alive.remove(index);
        if self.alive.words()[index / BITS] == 0 {
            cold_path();
            self.trim();
        }
        is_reusable
    }

    /// Ends some live entities of a word, which have no components left. Returns those whose slots can be used again.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn release_word(&mut self, word: usize, bits: Word) -> Word {
        let mut reusable = bits;
        for index in ones(word, bits) {
            if !self.end_generation(index) {
                reusable &= !bit(index);
            }
            self.counts.alive -= 1;
        }
        if self.counts.disabled != 0 {
            ones(word, bits).for_each(|index| self.set_enabled(index, true));
        }
        self.alive.remove_word(word, bits);
        if self.alive.words()[word] == 0 {
            cold_path();
            self.trim();
        }
        reusable
    }

    /// Ends every entity, once none has components left.
    pub fn release_all(&mut self) {
        let words = self.words();
        for word in 0..words {
            let alive = self.alive.words()[word];
            if alive == Word::MAX {
                self.counts.retired += end_word(&mut self.slots, word);
            } else {
                ones(word, alive).for_each(|index| _ = self.end_generation(index));
            }
        }
        if L::WIDE {
            self.bands[..L::CAPACITY.min(words * BITS)].fill(0);
        }
        self.alive.clear(words);
        self.disabled.clear(words);
        self.counts = Counts { alive: 0, disabled: 0, last_live: 0, ..self.counts };
    }

    /// Returns whether the slot has another generation.
    #[inline(always)]
    fn end_generation(&mut self, index: usize) -> bool {
        let slot = -self.slots[index];
        self.slots[index] = slot;
        if L::WIDE {
            self.bands[index] = 0;
        }
        if slot == RETIRED {
            cold_path();
            self.counts.retired += 1;
        }
        slot != RETIRED
    }

    /// Leaves a free slot with one generation.
    #[cfg(test)]
    pub(super) fn wear_out(&mut self, index: usize) {
        self.slots[index] = RETIRED + 1;
    }

    /// Lowers `last_live`, so that views stop at the entities that are left.
    #[inline(never)]
    fn trim(&mut self) {
        self.counts.last_live = self.alive.last_word(self.counts.last_live);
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

    /// The bands of components that the entity at `index` may have.
    #[inline(always)]
    pub fn bands(&self, index: usize) -> u32 {
        if L::WIDE { self.bands[index] } else { u32::MAX }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn join_bands(&mut self, index: usize, bands: u32) {
        if L::WIDE {
            self.bands[index] |= bands;
        }
    }

    /// Becomes an exact copy of `source`, at a cost that follows the slots that either has used.
    pub fn copy_from(&mut self, source: &Self) {
        self.copy_births(source);
        let words = self.counts.last_used.max(source.counts.last_used) + 1;
        let slots = L::CAPACITY.min(words * BITS);
        self.slots[..slots].copy_from_slice(&source.slots[..slots]);
        self.alive.copy_from(&source.alive, words);
        self.disabled.copy_from(&source.disabled, words);
        if L::WIDE {
            self.bands[..slots].copy_from_slice(&source.bands[..slots]);
        }
        profile!(self.kind_hashes[..slots].copy_from_slice(&source.kind_hashes[..slots]));
        self.counts = source.counts;
    }

    /// Whether both hold the same live handles, enabled alike.
    pub fn same_entities(&self, other: &Self) -> bool {
        let words = self.words().max(other.words());
        self.iter().eq(other.iter()) && self.disabled.words()[..words] == other.disabled.words()[..words]
    }

    /// Each slot's generation, which is positive while its entity lives; then the live and the disabled entities.
    #[inline(always)]
    pub fn parts(&self) -> (&[i32], &Mask<L>, &Mask<L>) {
        (&self.slots, &self.alive, &self.disabled)
    }

    #[inline(always)]
    pub fn any_disabled(&self) -> bool {
        self.counts.disabled != 0
    }
}

#[inline]
fn bits_of_page(words: &[Word], page: usize) -> u64 {
    let words = words[page * (PAGE / BITS)..].iter().take(PAGE / BITS);
    words.enumerate().map(|(at, &word)| (word as u64) << (at * BITS)).sum()
}

fn retired_in_page(slots: &[i32], page: usize) -> u64 {
    slots[page * PAGE..].iter().take(PAGE).enumerate().map(|(at, &slot)| u64::from(slot == RETIRED) << at).sum()
}

/// Ends the entities of a full word, and counts the slots that retire.
#[inline]
fn end_word(slots: &mut [i32], word: usize) -> usize {
    let slots = &mut slots[word * BITS..][..BITS];
    slots.iter_mut().for_each(|slot| *slot = -*slot);
    slots.iter().map(|&slot| u32::from(slot == RETIRED)).sum::<u32>() as usize
}

mod births;
#[cfg(feature = "serde")]
mod saving;
