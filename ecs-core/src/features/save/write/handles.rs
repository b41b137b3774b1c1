//! Lists of entities.

use super::part::{Emit, Part};
use super::source::Slots;
use crate::base::mask::{Word, ones};
use crate::features::save::format::{BLOCK, Block, blocks};

/// The entities that have, or last had, the slots in some words of a mask: one by one, or else in blocks.
pub fn handles(slots: &dyn Slots, is_readable: bool, words: &mut dyn Iterator<Item = (usize, Word)>, emit: Emit<'_>) {
    if is_readable {
        let entities = words.flat_map(|(word, bits)| ones(word, bits)).filter_map(|index| slots.handle(index));
        return entities.for_each(|entity| emit(Part::Entity(entity)));
    }
    for (gap, block) in blocks(words) {
        emit(Part::Tuple(&[
            Part::U32(gap),
            Part::U64(block.mask),
            Part::Later(&|emit| generations(slots, block, emit)),
        ]));
    }
}

/// The lowest byte of each generation, then the next of each, for as long as any needs one. Formats write bytes several
/// times as fast as integers of variable length.
fn generations(slots: &dyn Slots, block: Block, emit: Emit<'_>) {
    let (mut room, mut bytes) = ([0; BLOCK as usize], [0; 4 * BLOCK as usize]);
    let generations = &mut room[..block.len()];
    slots.generations(block, generations);

    let width = (generations.iter().fold(1, |all, one| all | one).ilog2() / 8 + 1) as usize;
    let bytes = &mut bytes[..width * generations.len()];
    for (place, bytes) in bytes.chunks_mut(generations.len()).enumerate() {
        bytes.iter_mut().zip(&*generations).for_each(|(byte, generation)| *byte = (generation >> (8 * place)) as u8);
    }
    emit(Part::Bytes(bytes));
}
