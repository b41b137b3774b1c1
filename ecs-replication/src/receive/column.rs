use alloc::vec::Vec;
use core::{iter, mem};

use super::roster::{NOWHERE, Roster};
use crate::error::Error;
use crate::wire::{Reader, Replicable, Section, SlotReader};

/// The mirror of one value for each entity that has it. Every list is in ascending position in the roster.
pub struct Column<T> {
    pub name: &'static str,
    pub held: Vec<(u32, T)>,
    /// The plan.
    written: Vec<(u32, T)>,
    removed: Vec<u32>,
    /// Where the next `held` is put together.
    spare: Vec<(u32, T)>,
}

impl<T: Replicable> Column<T> {
    pub fn new(name: &'static str) -> Self {
        Self { name, held: Vec::new(), written: Vec::new(), removed: Vec::new(), spare: Vec::new() }
    }

    pub fn holds(&self, position: u32) -> bool {
        self.held.binary_search_by_key(&position, |entry| entry.0).is_ok()
    }

    pub fn read(&mut self, item: usize, reader: &mut Reader<'_>, roster: &Roster) -> Result<(), Error> {
        self.written.clear();
        self.removed.clear();
        let (mut values, mut from) = (SlotReader::new(reader, Section::Values(item)), 0);
        while let Some(slot) = values.next(reader)? {
            let position = roster.planned_position(slot, from)?;
            self.written.push((position, reader.value(self.name)?));
            from = position + 1;
        }
        let mut removals = SlotReader::new(reader, Section::Removals(item));
        while let Some(slot) = removals.next(reader)? {
            self.removed.push(roster.planned_position(slot, 0)?);
        }
        Ok(())
    }

    /// No fewer than the values that it will hold.
    pub fn most_planned(&self) -> usize {
        self.held.len() + self.written.len()
    }

    /// What it will hold.
    pub fn planned<'a>(&'a self, roster: &'a Roster) -> impl Iterator<Item = (u32, &'a T)> {
        let borrow = |entries: &'a [(u32, T)]| entries.iter().map(|(position, value)| (*position, value));
        merge(borrow(&self.held), roster, &self.removed, borrow(&self.written))
    }

    /// Whether the plan leaves it as it is.
    pub fn is_untouched(&self, roster: &Roster) -> bool {
        roster.is_steady && self.written.is_empty() && self.removed.is_empty()
    }

    pub fn commit(&mut self, roster: &Roster) {
        if roster.is_steady && self.removed.is_empty() {
            // Values that replace others go in place, which in most ticks leaves nothing to merge.
            let mut held = self.held.iter_mut().peekable();
            self.written.retain_mut(|(position, value)| {
                while held.next_if(|entry| entry.0 < *position).is_some() {}
                held.next_if(|entry| entry.0 == *position).map(|entry| mem::swap(&mut entry.1, value)).is_none()
            });
        }
        if self.is_untouched(roster) {
            return;
        }
        self.spare.clear();
        self.spare.extend(merge(self.held.drain(..), roster, &self.removed, self.written.drain(..)));
        mem::swap(&mut self.held, &mut self.spare);
        self.spare.reserve(self.held.len());
    }
}

/// The old values at their new positions, less those that are void, removed or written over; and the written ones.
fn merge<V>(
    old: impl Iterator<Item = (u32, V)>,
    roster: &Roster,
    removed: &[u32],
    written: impl Iterator<Item = (u32, V)>,
) -> impl Iterator<Item = (u32, V)> {
    let old = old.filter_map(|(position, value)| Some((roster.moved(position)?, value)));
    let mut old = old.filter(|(position, _)| removed.binary_search(position).is_err()).peekable();
    let mut written = written.peekable();
    iter::from_fn(move || {
        let next_written = written.peek().map_or(NOWHERE, |entry| entry.0);
        old.next_if(|entry| entry.0 < next_written).or_else(|| {
            old.next_if(|entry| entry.0 == next_written);
            written.next()
        })
    })
}
