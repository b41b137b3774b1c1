use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::changes::Changes;
use super::{Audience, Roster};
use crate::bits::{BITS, ones, split};
use crate::error::Error;
use crate::wire::{Replicable, Section, SlotWriter, same, write_value};

/// The record of one value for each entity that has it.
pub struct Column<T> {
    name: &'static str,
    /// A page for each word that ever had a value.
    pages: Vec<Option<Box<Page<T>>>>,
    /// The values that a packet of this tick has needed. Each is encoded once, and copied for later clients.
    encoded: Vec<u8>,
    last_removal: u64,
}

struct Page<T> {
    present: u64,
    /// Those that the tick being recorded has put so far.
    seen: u64,
    /// Boxed apart, so that 64 large values are never on the stack.
    values: Box<[Option<T>; BITS]>,
    /// The slots that are in the column's `encoded`.
    encoded: u64,
    /// The last set of slots that was encoded in one go, and its bytes. Clients that keep up ask for the same set.
    batch: (u64, Range<usize>),
    changes: Changes,
    spans: [Range<usize>; BITS],
}

impl<T: Replicable> Column<T> {
    pub fn new(name: &'static str) -> Self {
        Self { name, pages: Vec::new(), encoded: Vec::new(), last_removal: 0 }
    }

    /// Records a tick. `fill` calls [`put`](Self::put) with each of its values; the others are removed.
    #[inline]
    pub fn record(&mut self, tick: u64, fill: impl FnOnce(&mut Self)) {
        self.encoded.clear();
        for page in self.pages.iter_mut().flatten() {
            (page.seen, page.encoded, page.batch.0) = (0, 0, 0);
        }
        fill(self);
        for page in self.pages.iter_mut().flatten() {
            for place in ones(page.present & !page.seen) {
                self.last_removal = tick;
                page.present &= !(1 << place);
                page.changes.mark(place, tick);
                page.values[place] = None;
            }
        }
    }

    #[inline(always)]
    pub fn put(&mut self, slot: u32, value: &T, tick: u64) {
        let (word, place) = split(slot);
        let page = match self.pages.get_mut(word) {
            Some(Some(page)) => page,
            _ => self.add_page(word),
        };
        page.seen |= 1 << place;
        match &mut page.values[place] {
            Some(old) if same(old, value) => return,
            Some(old) => old.clone_from(value),
            vacant => {
                *vacant = Some(value.clone());
                page.present |= 1 << place;
            }
        }
        page.changes.mark(place, tick);
    }

    #[cold]
    fn add_page(&mut self, word: usize) -> &mut Box<Page<T>> {
        if word >= self.pages.len() {
            self.pages.resize_with(word + 1, || None);
        }
        let values: Box<[Option<T>]> = (0..BITS).map(|_| None).collect();
        self.pages[word].insert(Box::new(Page {
            present: 0,
            seen: 0,
            values: values.try_into().unwrap_or_else(|_| unreachable!("it has BITS values")),
            encoded: 0,
            batch: (0, 0..0),
            changes: Changes::NONE,
            spans: [const { 0..0 }; BITS],
        }))
    }

    pub fn enlist(&self, roster: &mut Roster) {
        for (word, page) in self.pages.iter().enumerate() {
            if let Some(page) = page {
                roster.enlist(word, page.present);
            }
        }
    }

    pub fn write(&mut self, item: usize, audience: &Audience, out: &mut Vec<u8>) -> Result<(), Error> {
        let mut values = SlotWriter::new(Section::Values(item));
        for (word, (page, sight)) in self.pages.iter_mut().zip(&audience.words).enumerate() {
            let Some(page) = page.as_mut().filter(|page| page.present & sight.visible != 0) else { continue };
            let mask = page.present & sight.visible & (sight.unsettled | page.changes.since(audience.baseline));
            if mask != 0 {
                values.group(out, word, mask);
                page.encode(mask, self.name, &mut self.encoded)?;
                page.copy(mask, &self.encoded, out);
            }
        }
        values.finish(out);

        if self.last_removal > audience.baseline {
            let mut removals = SlotWriter::new(Section::Removals(item));
            for (word, (page, sight)) in self.pages.iter().zip(&audience.words).enumerate() {
                let Some(page) = page else { continue };
                let lacking = !page.present & sight.visible & !sight.unsettled;
                removals.group(out, word, lacking & page.changes.since(audience.baseline));
            }
            removals.finish(out);
        }
        Ok(())
    }
}

impl<T: Replicable> Page<T> {
    /// Encodes those values of `mask` that no packet of this tick has had.
    #[inline]
    fn encode(&mut self, mask: u64, name: &'static str, encoded: &mut Vec<u8>) -> Result<(), Error> {
        let (missing, first) = (mask & !self.encoded, encoded.len());
        if missing != 0 {
            for place in ones(missing) {
                let start = encoded.len();
                write_value(encoded, name, self.values[place].as_ref().expect("a present slot has a value"))?;
                self.spans[place] = start..encoded.len();
            }
            self.encoded |= missing;
            self.batch = (missing, first..encoded.len());
        }
        Ok(())
    }

    #[inline]
    fn copy(&self, mask: u64, encoded: &[u8], out: &mut Vec<u8>) {
        if mask == self.batch.0 {
            out.extend_from_slice(&encoded[self.batch.1.clone()]);
        } else {
            ones(mask).for_each(|place| out.extend_from_slice(&encoded[self.spans[place].clone()]));
        }
    }
}
