use alloc::vec::Vec;

use ecs_registry::{Entity, Registry};

use super::changes::Changes;
use super::{Audience, Sight};
use crate::bits::{BITS, ones, split};
use crate::wire::{Section, SlotWriter, write_varint};

/// The entities that have a listed component.
#[derive(Default)]
pub struct Roster {
    pages: Vec<Page>,
}

struct Page {
    listed: u64,
    /// Those that the tick being recorded has listed so far.
    enlisted: u64,
    /// The last entity that was listed in each slot.
    handles: [Entity; BITS],
    /// When each slot went to that entity.
    arrivals: Changes,
}

impl Page {
    const EMPTY: Self = Self { listed: 0, enlisted: 0, handles: [Entity::DANGLING; BITS], arrivals: Changes::NONE };

    #[inline]
    fn select(&self, visible: &mut impl FnMut(Entity) -> bool) -> u64 {
        let ask = |mask, place: usize| mask | u64::from(visible(self.handles[place])) << place;
        // A counted loop lets the compiler see through a simple closure.
        if self.listed == u64::MAX { (0..BITS).fold(0, ask) } else { ones(self.listed).fold(0, ask) }
    }
}

impl Roster {
    /// Lists these slots in the next [`record`](Self::record).
    #[inline]
    pub fn enlist(&mut self, word: usize, mask: u64) {
        if word >= self.pages.len() {
            self.pages.resize_with(word + 1, || Page::EMPTY);
        }
        self.pages[word].enlisted |= mask;
    }

    pub fn record<R: Registry>(&mut self, world: &R, tick: u64) {
        for page in &mut self.pages {
            (page.listed, page.enlisted) = (page.enlisted, 0);
        }
        let pages = self.pages.as_mut_slice();
        world.view::<Entity>().include_disabled().each(|entity| {
            let (word, place) = split(entity.index());
            if let Some(page) = pages.get_mut(word)
                && page.handles[place] != entity
                && page.listed >> place & 1 != 0
            {
                page.handles[place] = entity;
                page.arrivals.mark(place, tick);
            }
        });
    }

    /// Asks the game which entities a client may see.
    pub fn survey(&self, audience: &mut Audience, mut visible: impl FnMut(Entity) -> bool) {
        audience.words.clear();
        audience.words.extend(self.pages.iter().map(|page| Sight { visible: page.select(&mut visible), unsettled: 0 }));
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
        for (word, (sight, page)) in audience.words.iter_mut().zip(&self.pages).enumerate() {
            sight.unsettled |= page.arrivals.since(audience.baseline);
            let mask = sight.unsettled & sight.visible;
            whole.group(out, word, mask);
            ones(mask).for_each(|place| write_varint(out, page.handles[place].generation().into()));
        }
        whole.finish(out);
    }
}
