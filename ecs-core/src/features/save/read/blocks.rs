//! A set of indices in a binary format: blocks of neighbours, each with a mask and then a body.

use serde::de::{DeserializeSeed, Error, SeqAccess};

use super::seeds::{ReadSeq, Tuple};
use crate::features::save::format::Block;

/// A part of a save that is made of blocks.
pub trait ReadBlock {
    /// The seed for one block's body.
    fn body<'de>(&mut self, block: Block) -> impl DeserializeSeed<'de, Value = ()>;
}

pub fn read_blocks<'de, A: SeqAccess<'de>>(mut part: impl ReadBlock, mut blocks: A) -> Result<(), A::Error> {
    let mut next = 0;
    while blocks.next_element_seed(Tuple(One { part: &mut part, next: &mut next }, 3))?.is_some() {}
    Ok(())
}

/// One block of a part.
pub struct One<'a, P> {
    pub part: &'a mut P,
    /// The number after that of the last block.
    pub next: &'a mut u64,
}

impl<P: ReadBlock> ReadSeq for One<'_, P> {
    const EXPECTED: &'static str = "a block: a gap, a mask and a body";

    #[inline]
    fn read<'de, A: SeqAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let short = |len| move || Error::invalid_length(len, &Self::EXPECTED);
        let gap: u32 = fields.next_element()?.ok_or_else(short(0))?;
        let mask = fields.next_element()?.ok_or_else(short(1))?;
        // Any such block is out of range, and the limit keeps its indices from overflowing.
        let number = (*self.next + u64::from(gap)).min(u32::MAX.into());
        *self.next = number + 1;
        fields.next_element_seed(self.part.body(Block { number, mask }))?.ok_or_else(short(2))
    }
}
