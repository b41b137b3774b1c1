use alloc::vec::Vec;
use core::{iter, mem};

use super::members::{Members, NOWHERE, find};
use crate::error::Error;
use crate::wire::{Reader, Replicable, Section, SlotReader};

/// The mirror of one value for each entity that has it. Every list is in ascending position among the members.
pub struct Column<T> {
    pub name: &'static str,
    /// Apart, since a quiet tick is bound by how fast the values stream from memory.
    pub positions: Vec<u32>,
    pub values: Vec<T>,
    /// Counts the commits that moved values.
    pub layout: u64,
    /// The plan.
    written: Vec<(u32, T)>,
    removed: Vec<u32>,
    /// Where the next positions and values are put together.
    spare: (Vec<u32>, Vec<T>),
}

impl<T: Replicable> Column<T> {
    pub fn new(name: &'static str) -> Self {
        let (positions, values, written, removed, spare) = Default::default();
        Self { name, positions, values, layout: 0, written, removed, spare }
    }

    pub fn read(&mut self, item: usize, reader: &mut Reader<'_>, members: &Members) -> Result<(), Error> {
        self.written.clear();
        self.removed.clear();
        let (mut values, mut from) = (SlotReader::new(reader, Section::Values(item)), 0);
        while let Some(slot) = values.next(reader)? {
            let position = members.planned_position(slot, from)?;
            self.written.push((position, reader.value(self.name)?));
            from = position + 1;
        }
        let mut removals = SlotReader::new(reader, Section::Removals(item));
        while let Some(slot) = removals.next(reader)? {
            self.removed.push(members.planned_position(slot, 0)?);
        }
        Ok(())
    }

    /// No fewer than the values that it will hold.
    pub fn most_planned(&self) -> usize {
        self.values.len() + self.written.len()
    }

    /// What it will hold.
    pub fn planned<'a>(&'a self, members: &'a Members) -> impl Iterator<Item = (u32, &'a T)> {
        let written = self.written.iter().map(|(position, value)| (*position, value));
        merge(self.positions.iter().copied().zip(&self.values), members, &self.removed, written)
    }

    /// Whether the plan leaves it as it is.
    pub fn is_untouched(&self, members: &Members) -> bool {
        members.is_steady && self.written.is_empty() && self.removed.is_empty()
    }

    pub fn commit(&mut self, members: &Members) {
        if members.is_steady && self.removed.is_empty() {
            // Values that replace others go in place, which in most ticks leaves nothing to merge.
            let mut from = 0;
            self.written.retain_mut(|(position, value)| {
                let place = find(&self.positions[from..], *position, |&position| position);
                from += place.unwrap_or(0);
                place.map(|_| mem::swap(&mut self.values[from], value)).is_none()
            });
        }
        if self.is_untouched(members) {
            return;
        }
        self.layout += 1;
        self.spare.0.clear();
        self.spare.1.clear();
        let old = self.positions.drain(..).zip(self.values.drain(..));
        self.spare.extend(merge(old, members, &self.removed, self.written.drain(..)));
        mem::swap(&mut self.positions, &mut self.spare.0);
        mem::swap(&mut self.values, &mut self.spare.1);
        self.spare.0.reserve(self.values.len());
        self.spare.1.reserve(self.values.len());
    }
}

/// The old values at their new positions, less those that are void, removed or written over; and the written ones.
fn merge<V>(
    old: impl Iterator<Item = (u32, V)>,
    members: &Members,
    removed: &[u32],
    written: impl Iterator<Item = (u32, V)>,
) -> impl Iterator<Item = (u32, V)> {
    let old = old.filter_map(|(position, value)| Some((members.moved(position)?, value)));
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
