//! Lists of entities.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::blocks::write_blocks;
use crate::base::entity::Allocator;
use crate::base::mask::Word;
use crate::base::memory::Layout;
use crate::features::save::format::{BLOCK, Block};

/// The entities that have, or last had, the slots in a mask.
pub struct Handles<'a, L: Layout, W>(pub &'a Allocator<L>, pub W);

impl<L: Layout, W: Iterator<Item = (usize, Word)> + Clone> Serialize for Handles<'_, L, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (entities, words) = (self.0, self.1.clone());
        if !serializer.is_human_readable() {
            return write_blocks(words, |block| Generations(entities, block), serializer);
        }
        let mut list =
            serializer.serialize_seq(Some(words.clone().map(|(_, bits)| bits.count_ones() as usize).sum()))?;
        entities.handles(words).try_for_each(|entity| list.serialize_element(&entity))?;
        list.end()
    }
}

/// The lowest byte of each generation, then the next of each, for as long as any needs one. Formats write bytes several
/// times as fast as integers of variable length.
struct Generations<'a, L: Layout>(&'a Allocator<L>, Block);

impl<L: Layout> Serialize for Generations<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(entities, block) = *self;
        let mut room = [0; BLOCK as usize];
        let generations = &mut room[..block.len()];
        generations.iter_mut().zip(block.indices()).for_each(|(to, index)| *to = entities.generation(index as usize));

        let width = (generations.iter().fold(1, |all, one| all | one).ilog2() / 8 + 1) as usize;
        let mut bytes = serializer.serialize_seq(Some(width * generations.len()))?;
        for place in 0..width {
            generations
                .iter()
                .try_for_each(|generation| bytes.serialize_element(&((generation >> (8 * place)) as u8)))?;
        }
        bytes.end()
    }
}
