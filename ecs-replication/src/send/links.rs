//! The record of a relation.
//!
//! A link is sent as what comes before its source: the nearest earlier sibling that the client can see, or else the
//! target. So moving one sibling sends at most three links, and no link names a hidden entity.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use ecs_registry::{Entity, HasRelation};

use super::changes::Changes;
use super::{Audience, Listed, Output, Source};
use crate::bits::{BITS, ones, split};
use crate::error::Error;
use crate::wire::{Before, Section, SlotWriter, write_varint};

pub struct LinkSource<L> {
    record: Record,
    relation: PhantomData<fn() -> L>,
}

#[derive(Default)]
struct Record {
    /// By the slot of the source.
    links: Vec<Link>,
    words: Vec<Word>,
    families: Vec<Family>,
    /// The sources of each family, in order.
    sources: Vec<u32>,
    last_change: u64,
}

#[derive(Clone, Copy, Default)]
struct Link {
    target: u32,
    /// Among all siblings, hidden ones too.
    before: Before,
    changed: u64,
    /// What the packet being written says of it.
    shown: Before,
}

struct Word {
    sources: u64,
    targets: u64,
    /// When each slot gained its target, changed it or lost it.
    retargeted: Changes,
    /// The sources before the tick being recorded.
    old_sources: u64,
    /// The links that the packet being written gives, and those that it takes away as their target is out of sight.
    given: u64,
    cut: u64,
}

struct Family {
    target: u32,
    sources: Range<usize>,
}

impl<L> LinkSource<L> {
    pub fn new() -> Self {
        Self { record: Record::default(), relation: PhantomData }
    }
}

impl<R: HasRelation<L>, L: 'static> Source<R> for LinkSource<L> {
    fn record(&mut self, world: &R, tick: u64) {
        let Record { families, sources, .. } = &mut self.record;
        families.clear();
        sources.clear();
        for target in world.entities() {
            let start = sources.len();
            sources.extend(world.sources::<L>(target).map(Entity::index));
            if sources.len() > start {
                families.push(Family { target: target.index(), sources: start..sources.len() });
            }
        }
        self.record.compare(tick);
    }

    fn enlist(&self, listed: &mut Listed) {
        (0..).zip(&self.record.words).for_each(|(number, word)| listed.enlist(number, word.sources | word.targets));
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Output) -> Result<(), Error> {
        self.record.write(item, audience, &mut out.bytes);
        Ok(())
    }
}

impl Record {
    /// Notes how the families differ from the last tick's.
    fn compare(&mut self, tick: u64) {
        let highest = self.sources.iter().copied().chain(self.families.last().map(|family| family.target)).max();
        let words = highest.map_or(0, |slot| split(slot).0 + 1).max(self.words.len());
        let blank = || Word { sources: 0, targets: 0, retargeted: Changes::new(), old_sources: 0, given: 0, cut: 0 };
        self.words.resize_with(words, blank);
        self.links.resize(words * BITS, Link::default());
        for word in &mut self.words {
            (word.old_sources, word.sources, word.targets) = (word.sources, 0, 0);
        }

        for &Family { target, ref sources } in &self.families {
            let (word, place) = split(target);
            self.words[word].targets |= 1 << place;
            let mut before = Before::target(target);
            for &source in &self.sources[sources.clone()] {
                let (word, place) = split(source);
                let (word, link) = (&mut self.words[word], &mut self.links[source as usize]);
                word.sources |= 1 << place;
                let is_retargeted = word.old_sources >> place & 1 == 0 || link.target != target;
                if is_retargeted {
                    word.retargeted.mark(place, tick);
                }
                if is_retargeted || link.before != before {
                    (link.target, link.before, link.changed, self.last_change) = (target, before, tick, tick);
                }
                before = Before::sibling(source);
            }
        }
        for word in &mut self.words {
            for place in ones(word.old_sources & !word.sources) {
                word.retargeted.mark(place, tick);
                self.last_change = tick;
            }
        }
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Vec<u8>) {
        let mut unsettled = self.words.iter().zip(&audience.words);
        if self.last_change <= audience.baseline
            && unsettled.all(|(word, sight)| (word.sources | word.targets) & sight.unsettled == 0)
        {
            return;
        }
        self.choose(audience);

        let mut values = SlotWriter::new(Section::Values(item));
        for (number, word) in self.words.iter().enumerate() {
            values.group(out, number, word.given);
            ones(word.given).for_each(|place| write_varint(out, self.links[number * BITS + place].shown.0.into()));
        }
        values.finish(out);

        let mut removals = SlotWriter::new(Section::Removals(item));
        for (number, (word, sight)) in self.words.iter().zip(&audience.words).enumerate() {
            let lost = (word.cut | word.retargeted.since(audience.baseline)) & !word.given;
            removals.group(out, number, lost & sight.visible & !sight.unsettled);
        }
        removals.finish(out);
    }

    /// Finds the links that the client may have wrong.
    fn choose(&mut self, audience: &Audience) {
        self.words.iter_mut().for_each(|word| (word.given, word.cut) = (0, 0));
        for &Family { target, ref sources } in &self.families {
            let (sources, is_unsettled) = (&self.sources[sources.clone()], audience.is_unsettled(target));
            if audience.sees(target) {
                // A link stands if nothing has changed from its source back to the visible sibling before it.
                let (mut before, mut in_doubt) = (Before::target(target), false);
                for &source in sources {
                    let link = &mut self.links[source as usize];
                    in_doubt |= is_unsettled || audience.is_unsettled(source) || link.changed > audience.baseline;
                    if audience.sees(source) {
                        let (word, place) = split(source);
                        self.words[word].given |= u64::from(in_doubt) << place;
                        link.shown = before;
                        (before, in_doubt) = (Before::sibling(source), audience.is_unsettled(source));
                    }
                }
            } else if is_unsettled {
                sources.iter().copied().map(split).for_each(|(word, place)| self.words[word].cut |= 1 << place);
            }
        }
    }
}
