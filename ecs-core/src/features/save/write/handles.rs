//! Lists of entities.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::blocks::write_blocks;
use super::source::Slots;
use crate::base::mask::{Word, ones};
use crate::features::save::format::{BLOCK, Block};

/// The entities that have, or last had, the slots in a mask.
pub struct Handles<'a, W>(pub &'a dyn Slots, pub W);

impl<W: Iterator<Item = (usize, Word)> + Clone> Serialize for Handles<'_, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (entities, words) = (self.0, self.1.clone());
        if !serializer.is_human_readable() {
            return write_blocks(words, |block| Generations(entities, block), serializer);
        }
        let mut list =
            serializer.serialize_seq(Some(words.clone().map(|(_, bits)| bits.count_ones() as usize).sum()))?;
        for (word, bits) in words {
            for index in ones(word, bits) {
                if let Some(entity) = entities.handle(index) {
                    list.serialize_element(&entity)?;
                }
            }
        }
        list.end()
    }
}

/// The lowest byte of each generation, then the next of each, for as long as any needs one. Formats write bytes several
/// times as fast as integers of variable length.
struct Generations<'a>(&'a dyn Slots, Block);

impl Serialize for Generations<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(entities, block) = *self;
        let mut room = [0; BLOCK as usize];
        let generations = &mut room[..block.len()];
        entities.generations(block, generations);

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
