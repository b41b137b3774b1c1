use alloc::vec::Vec;
use core::array;
use core::num::NonZeroU32;

use ecs_registry::{Entity, Registry, lineage};

use super::changes::Changes;
use super::{Audience, Sight};
use crate::bits::{BITS, ones, pack, split};
use crate::wire::{Section, SlotWriter, write_varint};

/// The entities that have a listed component or link.
#[derive(Default)]
pub struct Listed {
    words: Vec<Word>,
    /// That of the last entity that was listed in each slot. No entity reaches the one that they start with.
    generations: Vec<[NonZeroU32; BITS]>,
    origins: Vec<[Origin; BITS]>,
    /// The registry's, at the last record.
    era: Option<lineage::Era>,
}

struct Word {
    listed: u64,
    /// Those that the tick being recorded has listed so far.
    enlisted: u64,
    /// Those whose origin the tick being recorded has to look up.
    in_doubt: u64,
    /// When each slot went to its entity.
    arrivals: Changes,
}

/// What tells a slot's entity from one that had the same handle before a restore or a load.
#[derive(Clone, Copy, Default)]
struct Origin {
    era: Option<lineage::Era>,
    /// How often that has changed. Clients know an entity by its handle and this.
    issue: u64,
}

impl Listed {
    /// Lists these slots in the next [`record`](Self::record).
    #[inline]
    pub fn enlist(&mut self, word: usize, mask: u64) {
        if word >= self.words.len() {
            self.words.resize_with(word + 1, || Word { listed: 0, enlisted: 0, in_doubt: 0, arrivals: Changes::new() });
            self.generations.resize(word + 1, [NonZeroU32::MAX; BITS]);
            self.origins.resize(word + 1, [Origin::default(); BITS]);
        }
        self.words[word].enlisted |= mask;
    }

    pub fn record<R: Registry>(&mut self, world: &R, tick: u64) {
        let era = Some(lineage::era(world));
        for word in &mut self.words {
            let known = if era == self.era { word.listed } else { 0 };
            (word.listed, word.in_doubt, word.enlisted) = (word.enlisted, word.enlisted & !known, 0);
        }
        self.era = era;

        let (words, generations) = (self.words.as_mut_slice(), self.generations.as_flattened_mut());
        world.view::<Entity>().include_disabled().each(
            #[inline(always)]
            move |entity| {
                let (word, place) = split(entity.index());
                if let Some(known) = generations.get_mut(entity.index() as usize)
                    && known.get() != entity.generation()
                    && words[word].listed >> place & 1 != 0
                {
                    *known = NonZeroU32::new(entity.generation()).unwrap_or(NonZeroU32::MAX);
                    words[word].in_doubt |= 1 << place;
                    words[word].arrivals.mark(place, tick);
                }
            },
        );

        for (number, word) in self.words.iter_mut().enumerate() {
            for place in ones(word.in_doubt) {
                let entity = entity_at(number as u32, place, &self.generations[number]);
                let era = entity.and_then(|entity| lineage::born_in(world, entity));
                let origin = &mut self.origins[number][place];
                if origin.era != era {
                    *origin = Origin { era, issue: origin.issue + u64::from(origin.era.is_some()) };
                    word.arrivals.mark(place, tick);
                }
            }
        }
    }

    /// Asks the game which entities a client may see.
    pub fn survey(&self, audience: &mut Audience, mut visible: impl FnMut(Entity) -> bool) {
        audience.words.clear();
        for (word, (Word { listed, .. }, generations)) in (0..).zip(self.words.iter().zip(&self.generations)) {
            let mut ask = |place| entity_at(word, place, generations).is_some_and(&mut visible);
            let visible = if *listed == u64::MAX {
                // With a byte for each answer, a simple closure is vectorised.
                pack(&array::from_fn(|place| ask(place).into()))
            } else {
                ones(*listed).fold(0, |mask, place| mask | u64::from(ask(place)) << place)
            };
            audience.words.push(Sight { visible, unsettled: 0 });
        }
    }

    /// Writes which entities are gone, and which are given whole. Those include each that took over a slot.
    pub fn write(&self, audience: &mut Audience, is_delta: bool, out: &mut Vec<u8>) {
        if is_delta {
            let mut gone = SlotWriter::new(Section::Gone);
            for (word, sight) in audience.words.iter().enumerate() {
                gone.group(out, word, sight.unsettled & !sight.visible);
            }
            gone.finish(out);
        }
        let mut whole = SlotWriter::new(Section::Whole);
        for (word, (sight, Word { arrivals, .. })) in audience.words.iter_mut().zip(&self.words).enumerate() {
            sight.unsettled |= arrivals.since(audience.baseline) & sight.visible;
            let mask = sight.unsettled & sight.visible;
            whole.group(out, word, mask);
            for place in ones(mask) {
                let issue = self.origins[word][place].issue;
                write_varint(out, u64::from(self.generations[word][place].get()) << 1 | u64::from(issue > 0));
                if issue > 0 {
                    write_varint(out, issue);
                }
            }
        }
        whole.finish(out);
    }
}

#[inline(always)]
fn entity_at(word: u32, place: usize, generations: &[NonZeroU32; BITS]) -> Option<Entity> {
    let index = word * BITS as u32 + place as u32;
    Entity::from_bits(u64::from(generations[place].get()) << 32 | u64::from(index))
}
