use alloc::vec::Vec;

use super::page::Page;
use super::{Audience, Listed, Output};
use crate::bits::{BITS, ones, split};
use crate::error::Error;
use crate::wire::{Replicable, Section, SlotWriter};

/// The start of a word that has no page. No value is at that place or after it.
const NO_PAGE: usize = usize::MAX - BITS;

/// The record of one value for each entity that has it.
pub struct Column<T> {
    name: &'static str,
    /// A page for each word that ever had a value.
    pages: Vec<Option<Page>>,
    /// Those of every page, in one piece: a quiet tick is bound by how fast they stream from memory.
    values: Vec<Option<T>>,
    /// Where each word's values start.
    starts: Vec<usize>,
    len: usize,
    /// The values that a packet of this tick has needed. Each is encoded once, and copied for later clients.
    encoded: Vec<u8>,
    last_removal: u64,
    /// For `retain`.
    kept: Vec<u64>,
}

impl<T: Replicable> Column<T> {
    pub fn new(name: &'static str) -> Self {
        let (pages, values, starts, encoded, kept) = Default::default();
        Self { name, pages, values, starts, len: 0, encoded, last_removal: 0, kept }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn start_tick(&mut self) {
        self.encoded.clear();
        self.pages.iter_mut().flatten().for_each(Page::start_tick);
    }

    #[inline(always)]
    pub fn get(&self, slot: u32) -> Option<&T> {
        let (word, place) = split(slot);
        self.values.get(self.starts.get(word)? + place)?.as_ref()
    }

    /// Records a value that is new or has changed.
    #[inline(never)]
    pub fn put(&mut self, slot: u32, value: &T, tick: u64) {
        let (word, place) = split(slot);
        if word >= self.pages.len() {
            self.pages.resize_with(word + 1, || None);
            self.starts.resize(word + 1, NO_PAGE);
            self.kept.resize(word + 1, 0);
        }
        let page = self.pages[word].get_or_insert_with(|| {
            self.starts[word] = self.values.len();
            self.values.resize_with(self.starts[word] + BITS, || None);
            Page::new(self.starts[word])
        });
        // First, since a `clone_from` that panics may have written a part.
        page.changes.mark(place, tick);
        match &mut self.values[self.starts[word] + place] {
            Some(old) => old.clone_from(value),
            vacant => {
                *vacant = Some(value.clone());
                page.present |= 1 << place;
                self.len += 1;
            }
        }
    }

    /// Removes the values of all but these slots, which have one.
    pub fn retain(&mut self, slots: impl Iterator<Item = u32>, tick: u64) {
        self.kept.fill(0);
        slots.map(split).for_each(|(word, place)| self.kept[word] |= 1 << place);
        for (page, kept) in self.pages.iter_mut().zip(&self.kept) {
            let Some(page) = page else { continue };
            for place in ones(page.present & !kept) {
                self.last_removal = tick;
                self.len -= 1;
                page.present &= !(1 << place);
                page.changes.mark(place, tick);
                self.values[page.values()][place] = None;
            }
        }
    }

    pub fn enlist(&self, listed: &mut Listed) {
        for (word, page) in self.pages.iter().enumerate() {
            if let Some(page) = page {
                listed.enlist(word, page.present);
            }
        }
    }

    pub fn write(&mut self, item: usize, audience: &Audience, out: &mut Output) -> Result<(), Error> {
        let Output { bytes: out, encoder } = out;
        let mut values = SlotWriter::new(Section::Values(item));
        for (word, (page, sight)) in self.pages.iter_mut().zip(&audience.words).enumerate() {
            let Some(page) = page.as_mut().filter(|page| page.present & sight.visible != 0) else { continue };
            let mask = page.present & sight.visible & (sight.unsettled | page.changes.since(audience.baseline));
            if mask != 0 {
                values.group(out, word, mask);
                page.encode(mask, self.name, &self.values, encoder, &mut self.encoded)?;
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
