//! Lists of entities.

use super::input::{Found, Input, Read, Stop, Want};
use super::sink::{Entry, Sink};
use crate::base::entity::Entity;
use crate::base::tag::Tag;
use crate::features::save::error::Fault;
use crate::features::save::format::{BLOCK, Block};

/// What the entities of a list have in common.
#[derive(Clone, Copy)]
pub enum List<'l> {
    Live,
    Dead,
    Disabled,
    Set(Tag<'l>),
}

/// Reads a list of entities: texts, or in a binary format, blocks.
pub fn handles(sink: &mut dyn Sink, list: List<'_>, input: &mut dyn Input) -> Read {
    let expected = if sink.state().is_readable { Entity::EXPECTED } else { "a block: a gap, a mask and generations" };
    let mut next = 0;
    input.list("a list of entities", &mut |input| {
        input.next(Want::TextOrTuple(3), expected, &mut |found| match found {
            Found::Text(text) => sink.put(Entry::Entity(list, text.parse().map_err(|_| Stop::WrongValue)?)),
            Found::List(fields) => {
                sink.state().has_blocks = true;
                let block = Block::after(&mut next, fields.u32()?, fields.u64()?);
                fields.next(Want::Bytes(4 * block.len() + 1), "the bytes of generations", &mut |found| match found {
                    Found::Bytes(bytes) => generations(sink, list, block, bytes),
                    _ => Err(Stop::WrongType),
                })
            }
            _ => Err(Stop::WrongType),
        })
    })
}

/// `bytes` are the lowest of each generation in the block, then the next of each, and so on.
fn generations(sink: &mut dyn Sink, list: List<'_>, block: Block, bytes: &[u8]) -> Read {
    if bytes.len() > 4 * block.len() || !bytes.len().is_multiple_of(block.len()) {
        return Err(sink.state().stop(Fault::Miscounted));
    }
    let mut generations = [0; BLOCK as usize];
    for (place, bytes) in bytes.chunks(block.len().max(1)).enumerate() {
        generations.iter_mut().zip(bytes).for_each(|(generation, &byte)| *generation |= u32::from(byte) << (8 * place));
    }
    sink.put(Entry::Block(list, block, &generations))
}
