use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::changes::Changes;
use crate::bits::{BITS, ones};
use crate::error::Error;
use crate::wire::{Encoder, Replicable};

/// What a column knows of one word of slots. Its arrays are boxed, so that a pass over the pages reads little memory.
pub struct Page {
    /// Where its values are in the column's.
    start: usize,
    pub present: u64,
    pub changes: Changes,
    /// The slots that have been encoded in this tick, and where their bytes are.
    encoded: u64,
    spans: Box<[Range<usize>; BITS]>,
    /// The last set of slots that was encoded in one go, and its bytes. Clients that keep up ask for the same set.
    batch: (u64, Range<usize>),
}

impl Page {
    pub fn new(start: usize) -> Self {
        let spans = Box::new([const { 0..0 }; BITS]);
        Self { start, present: 0, changes: Changes::new(), encoded: 0, spans, batch: (0, 0..0) }
    }

    #[inline]
    pub fn values(&self) -> Range<usize> {
        self.start..self.start + BITS
    }

    #[inline]
    pub fn start_tick(&mut self) {
        (self.encoded, self.batch.0) = (0, 0);
    }

    /// Adds to `bytes` those values of `mask` that no packet of this tick has had.
    #[inline]
    pub fn encode<T: Replicable>(
        &mut self,
        mask: u64,
        name: &'static str,
        values: &[Option<T>],
        encoder: &mut Encoder,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let (missing, first, values) = (mask & !self.encoded, bytes.len(), &values[self.values()]);
        if missing != 0 {
            for place in ones(missing) {
                let start = bytes.len();
                encoder.write(bytes, name, values[place].as_ref().expect("a present slot has a value"))?;
                self.spans[place] = start..bytes.len();
            }
            self.encoded |= missing;
            self.batch = (missing, first..bytes.len());
        }
        Ok(())
    }

    /// Appends the encoded values of `mask`.
    #[inline]
    pub fn copy(&self, mask: u64, bytes: &[u8], out: &mut Vec<u8>) {
        if mask == self.batch.0 {
            out.extend_from_slice(&bytes[self.batch.1.clone()]);
        } else {
            ones(mask).for_each(|place| out.extend_from_slice(&bytes[self.spans[place].clone()]));
        }
    }
}
