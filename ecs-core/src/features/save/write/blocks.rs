//! A set of indices in a binary format: blocks of neighbours, each with a mask and then a body.

use core::iter;

use serde::Serializer;
use serde::ser::{Serialize, SerializeSeq};

use crate::base::mask::{BITS, Word};
use crate::features::save::format::{BLOCK, Block};

/// `words` are those of a mask with their positions, ascending. Some may be empty or left out.
pub fn write_blocks<B: Serialize, S: Serializer>(
    words: impl Iterator<Item = (usize, Word)> + Clone,
    body: impl Fn(Block) -> B,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(Some(blocks(words.clone()).count()))?;
    let mut next = 0;
    for block in blocks(words) {
        list.serialize_element(&((block.number - next) as u32, block.mask, body(block)))?;
        next = block.number + 1;
    }
    list.end()
}

/// The blocks that are not empty. They are the same whatever the size of a word.
fn blocks(words: impl Iterator<Item = (usize, Word)>) -> impl Iterator<Item = Block> {
    let place = |(word, bits): (usize, Word)| {
        let start = (word * BITS) as u64;
        Block { number: start / BLOCK, mask: (bits as u64) << (start % BLOCK) }
    };
    let mut pieces = words.filter(|&(_, bits)| bits != 0).map(place).peekable();
    iter::from_fn(move || {
        let mut block = pieces.next()?;
        while let Some(piece) = pieces.next_if(|piece| piece.number == block.number) {
            block.mask |= piece.mask;
        }
        Some(block)
    })
}
