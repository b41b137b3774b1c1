use alloc::vec::Vec;

use ecs_registry::Entity;

use super::page::Page;
use super::{Audience, Roster};
use crate::bits::{BITS, ones, split};
use crate::error::Error;
use crate::wire::{Replicable, Section, SlotWriter, same};

/// The record of one value for each entity that has it.
pub struct Column<T> {
    name: &'static str,
    /// A page for each word that ever had a value.
    pages: Vec<Option<Page>>,
    /// Those of every page, in one piece: a quiet tick is bound by how fast they stream from memory.
    values: Vec<Option<T>>,
    /// The values that a packet of this tick has needed. Each is encoded once, and copied for later clients.
    encoded: Vec<u8>,
    last_removal: u64,
}

impl<T: Replicable> Column<T> {
    pub fn new(name: &'static str) -> Self {
        Self { name, pages: Vec::new(), values: Vec::new(), encoded: Vec::new(), last_removal: 0 }
    }

    pub fn get(&self, slot: u32) -> Option<&T> {
        let (word, place) = split(slot);
        self.values[self.page(word)?.values()][place].as_ref()
    }

    #[inline]
    fn page(&self, word: usize) -> Option<&Page> {
        self.pages.get(word)?.as_ref()
    }

    /// Records a tick. `fill` gives each of its values to `compare` or to `put`; the others are removed.
    #[inline]
    pub fn record(&mut self, tick: u64, fill: impl FnOnce(&mut Self)) {
        self.encoded.clear();
        self.pages.iter_mut().flatten().for_each(Page::start_tick);
        fill(self);
        for page in self.pages.iter_mut().flatten() {
            for place in ones(page.present & !page.seen.get()) {
                self.last_removal = tick;
                page.present &= !(1 << place);
                page.changes.mark(place, tick);
                self.values[page.values()][place] = None;
            }
        }
    }

    /// Keeps the values that equal the record, and lists the others for `put`. They come in ascending index.
    ///
    /// Most of a quiet tick is spent here. The loop only reads the record, so its state stays in registers.
    #[inline(always)]
    pub fn compare<'a>(&self, values: impl Iterator<Item = (Entity, &'a T)>, differing: &mut Vec<Entity>) {
        let leave = |word, seen| _ = self.page(word).map(|page| page.seen.set(seen));
        let (word, _, seen) = values.fold(
            (usize::MAX, &[][..], 0),
            #[inline(always)]
            |(current, mut old, mut seen), (entity, value)| {
                let (word, place) = split(entity.index());
                if word != current {
                    leave(current, seen);
                    (old, seen) = (self.page(word).map_or(&[][..], |page| &self.values[page.values()]), 0);
                }
                if !matches!(old.get(place), Some(Some(old)) if old == value) {
                    differing.push(entity);
                }
                (word, old, seen | 1 << place)
            },
        );
        leave(word, seen);
    }

    #[inline]
    pub fn put(&mut self, slot: u32, value: &T, tick: u64) {
        let (word, place) = split(slot);
        if word >= self.pages.len() {
            self.pages.resize_with(word + 1, || None);
        }
        let page = self.pages[word].get_or_insert_with(|| {
            let start = self.values.len();
            self.values.resize_with(start + BITS, || None);
            Page::new(start)
        });
        *page.seen.get_mut() |= 1 << place;
        match &mut self.values[page.values()][place] {
            Some(old) if same(old, value) => return,
            Some(old) => old.clone_from(value),
            vacant => {
                *vacant = Some(value.clone());
                page.present |= 1 << place;
            }
        }
        page.changes.mark(place, tick);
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
                page.encode(mask, self.name, &self.values, &mut self.encoded)?;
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
