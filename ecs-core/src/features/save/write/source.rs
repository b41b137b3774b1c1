//! A registry as the sections that hold no value of the game's see it. They name no registry, so each is compiled once.

use core::time::Duration;

use crate::base::entity::{Allocator, Entity, Run};
use crate::base::mask::{BITS, Word, ones};
use crate::base::memory::Layout;
use crate::base::queue::{Positions, Queue, Removal};
use crate::declare::{Declaration, Declared};
use crate::features::save::bookkeeping::{Horizon, event_queue, history, rows};
use crate::features::save::format::{BLOCK, Block, STAMP_BLOCK};
use crate::state::Core;
use crate::state::links::Forest;
use crate::storage::tracking::Tick;

/// One of the lists of entities.
#[derive(Clone, Copy)]
pub enum List {
    Live,
    Dead,
    Disabled,
}

/// The slots of any registry.
pub trait Slots {
    /// How many words the mask of a list has.
    fn word_count(&self, list: List) -> usize;

    fn word(&self, list: List, word: usize) -> Word;

    /// The entity that has, or last had, a slot.
    fn handle(&self, index: usize) -> Option<Entity>;

    /// Gives the generation of each index of a block.
    fn generations(&self, block: Block, generations: &mut [u32]);
}

/// The words of a list's mask, with their positions.
pub fn words(slots: &dyn Slots, list: List) -> impl Iterator<Item = (usize, Word)> + Clone {
    (0..slots.word_count(list)).map(move |word| (word, slots.word(list, word)))
}

impl<L: Layout> Slots for Allocator<L> {
    fn word_count(&self, list: List) -> usize {
        if let List::Dead = list { self.used_words() } else { self.words() }
    }

    fn word(&self, list: List, word: usize) -> Word {
        match list {
            List::Live => self.alive_in(word),
            List::Dead => self.dead_in(word),
            List::Disabled => self.disabled_mask()[word],
        }
    }

    fn handle(&self, index: usize) -> Option<Entity> {
        self.last_entity(index)
    }

    fn generations(&self, block: Block, generations: &mut [u32]) {
        if block.mask == u64::MAX {
            for (offset, to) in generations.iter_mut().enumerate() {
                *to = self.generation((block.number * BLOCK) as usize + offset);
            }
            return;
        }
        for (to, index) in generations.iter_mut().zip(block.indices()) {
            *to = self.generation(index as usize);
        }
    }
}

/// The numbers that a registry has one of.
pub struct Scalars {
    pub dt: Duration,
    /// The past, and the start of the frame.
    pub clock: [Tick; 2],
    pub dead_beyond: [u32; 3],
}

/// Any registry.
pub trait Source {
    fn declaration(&self) -> &'static Declaration;

    fn slots(&self) -> &dyn Slots;

    fn scalars(&self) -> Scalars;

    fn horizon(&self) -> Horizon;

    fn event_positions(&self, id: usize) -> &Positions;

    /// The log of a component, if it is tracked.
    fn log(&self, id: usize) -> Option<&dyn Queue<Removal>>;

    /// Which entities of a block have a tracked component. It gives their stamps.
    fn stamps(&self, id: usize, block: usize, stamps: &mut [[Tick; 2]; STAMP_BLOCK]) -> u32;

    fn stamp_of_resource(&self, id: usize) -> Option<Tick>;

    /// The index of each row of a component, if it has an order of its own.
    fn order(&self, id: usize) -> Option<&[u32]>;

    /// The links of the relation with this number.
    fn forest(&self, number: usize) -> Forest<'_>;

    /// Shows each run of pages, with the mask of its kind.
    fn each_run(&self, visit: &mut dyn FnMut(Run<&[Word]>));

    #[cfg(feature = "alloc")]
    fn schedules(&self) -> &crate::state::progress::Schedules;

    /// In ascending order.
    #[cfg(feature = "alloc")]
    fn sets(&self) -> alloc::vec::Vec<(crate::base::tag::Tag<'_>, &[crate::base::mask::MaskWord])>;
}

impl<R: Declared> Source for Core<R> {
    fn declaration(&self) -> &'static Declaration {
        &R::DECLARATION
    }

    fn slots(&self) -> &dyn Slots {
        &self.entities
    }

    fn scalars(&self) -> Scalars {
        let (last, generation) = self.entities.dead_beyond();
        Scalars {
            dt: self.clock.dt,
            clock: [self.clock.past, self.clock.frame_start],
            dead_beyond: [last.min(R::Layout::CAPACITY as u32), last, generation],
        }
    }

    fn horizon(&self) -> Horizon {
        Horizon::of(self)
    }

    fn event_positions(&self, id: usize) -> &Positions {
        (event_queue::<R>(id).get)(self).positions()
    }

    fn log(&self, id: usize) -> Option<&dyn Queue<Removal>> {
        Some((history::<R>(id)?.log)(self))
    }

    fn stamps(&self, id: usize, block: usize, stamps: &mut [[Tick; 2]; STAMP_BLOCK]) -> u32 {
        let (Some(history), first) = (history::<R>(id), block * STAMP_BLOCK) else { return 0 };
        let holders = ((history.holders)(self, first / BITS) >> (first % BITS)) as u32;
        for offset in ones(0, holders as Word) {
            stamps[offset] = (history.stamps)(self, first + offset);
        }
        holders
    }

    fn stamp_of_resource(&self, id: usize) -> Option<Tick> {
        self.resource_stamp(id)
    }

    fn order(&self, id: usize) -> Option<&[u32]> {
        Some((rows::<R>(id)?.order)(self))
    }

    fn forest(&self, number: usize) -> Forest<'_> {
        self.side.links.all()[number].forest()
    }

    fn each_run(&self, visit: &mut dyn FnMut(Run<&[Word]>)) {
        if const { R::Layout::BY_KIND } {
            for Run { first, pages, kind } in self.vacancies.runs() {
                visit(Run { first, pages, kind: kind.as_ref().map(|kind| kind.0.as_ref()) });
            }
        }
    }

    #[cfg(feature = "alloc")]
    fn schedules(&self) -> &crate::state::progress::Schedules {
        &self.schedules
    }

    #[cfg(feature = "alloc")]
    fn sets(&self) -> alloc::vec::Vec<(crate::base::tag::Tag<'_>, &[crate::base::mask::MaskWord])> {
        self.side.tags.sorted()
    }
}
