//! The entities of a section, as groups of slots that share a word. What the section says of them follows each group.

use alloc::vec::Vec;

use super::{Reader, Section, write_varint};
use crate::bits::{BITS, ones};
use crate::error::{Error, damaged};

/// A group's head has the distance from the last word above a count. The count is zero where a mask follows.
const COUNT_BITS: u32 = 3;
const MOST_LISTED: u64 = (1 << COUNT_BITS) - 1;
/// No registry has more slots than these words hold.
const WORDS: u64 = (1 << 31) / BITS as u64;

/// Writes a section, or nothing if it gets no slot.
pub struct SlotWriter {
    section: Section,
    /// One more than the last word written.
    end: usize,
}

impl SlotWriter {
    pub fn new(section: Section) -> Self {
        Self { section, end: 0 }
    }

    /// Starts a group, unless `mask` is empty. Words come in ascending order.
    #[inline]
    pub fn group(&mut self, out: &mut Vec<u8>, word: usize, mask: u64) {
        if mask == 0 {
            return;
        }
        if self.end == 0 {
            write_varint(out, self.section.tag());
        }
        let (head, count) = (((word + 1 - self.end) as u64) << COUNT_BITS, u64::from(mask.count_ones()));
        self.end = word + 1;
        if count <= MOST_LISTED {
            write_varint(out, head | count);
            ones(mask).for_each(|place| out.push(place as u8));
        } else {
            write_varint(out, head);
            out.extend_from_slice(&mask.to_le_bytes());
        }
    }

    pub fn finish(self, out: &mut Vec<u8>) {
        if self.end > 0 {
            out.push(0);
        }
    }
}

/// Gives the slots of a section in ascending order.
pub struct SlotReader {
    /// As in [`SlotWriter`].
    end: u64,
    /// What is left of the group.
    mask: u64,
    open: bool,
}

impl SlotReader {
    /// It gives no slot unless `section` comes next.
    pub fn new(reader: &mut Reader<'_>, section: Section) -> Self {
        Self { end: 0, mask: 0, open: reader.enter(section) }
    }

    #[inline]
    pub fn next(&mut self, reader: &mut Reader<'_>) -> Result<Option<u32>, Error> {
        if self.mask == 0 && self.open {
            self.read_group(reader)?;
        }
        let slot = ones(self.mask).next().map(|place| (self.end as u32 - 1) * BITS as u32 + place as u32);
        self.mask &= self.mask.wrapping_sub(1);
        Ok(slot)
    }

    fn read_group(&mut self, reader: &mut Reader<'_>) -> Result<(), Error> {
        let head = reader.varint()?;
        if head == 0 {
            self.open = false;
            return Ok(());
        }
        let (distance, count) = (head >> COUNT_BITS, head & MOST_LISTED);
        self.end += distance;
        if count == 0 {
            self.mask = u64::from_le_bytes(reader.array()?);
        }
        for &place in reader.take(count as usize)? {
            // Past the word, or not above every place so far.
            if self.mask.checked_shr(place.into()) != Some(0) {
                return damaged("its entities are out of order");
            }
            self.mask |= 1 << place;
        }
        if distance == 0 || self.end > WORDS || self.mask == 0 {
            return damaged("a group of entities is empty, repeated or out of range");
        }
        Ok(())
    }
}
