//! Lists of entities.

use core::fmt;

use serde::Deserializer;
use serde::de::value::StrDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Error, SeqAccess, Visitor};

use super::blocks::{One, ReadBlock};
use super::seeds::{ReadSeq, Seq};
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

/// A list of entities: texts, or in a binary format, blocks.
pub struct Handles<'r>(pub &'r mut dyn Sink, pub List<'r>);

impl ReadSeq for Handles<'_> {
    const EXPECTED: &'static str = "a list of entities";

    fn read<'de, A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<(), A::Error> {
        let mut next = 0;
        while seq.next_element_seed(Element(One { part: &mut self, next: &mut next }))?.is_some() {}
        Ok(())
    }
}

/// One text, or one block.
struct Element<'h, 'r>(One<'h, Handles<'r>>);

impl<'de> DeserializeSeed<'de> for Element<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(self),
            false => deserializer.deserialize_tuple(3, self),
        }
    }
}

impl<'de> Visitor<'de> for Element<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an entity such as \"7v2\", or in a binary format a block")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        let (handles, entity) = (self.0.part, Entity::deserialize(StrDeserializer::<E>::new(text))?);
        handles.0.put(Entry::Entity(handles.1, entity))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        self.0.read(fields)
    }
}

impl ReadBlock for Handles<'_> {
    fn body<'de>(&mut self, block: Block) -> impl DeserializeSeed<'de, Value = ()> {
        Seq(Generations(self, block))
    }
}

/// The lowest byte of each generation in a block, then the next of each, and so on.
struct Generations<'h, 'r>(&'h mut Handles<'r>, Block);

impl ReadSeq for Generations<'_, '_> {
    const EXPECTED: &'static str = "the bytes of generations";

    fn read<'de, A: SeqAccess<'de>>(self, mut bytes: A) -> Result<(), A::Error> {
        let Self(handles, block) = self;
        let mut generations = [0; BLOCK as usize];
        let (len, mut at, mut shift) = (block.len(), 0, 0);
        while let Some(byte) = bytes.next_element::<u8>()? {
            if len == 0 || shift == u32::BITS {
                return Err(handles.0.state().fail(Fault::Miscounted));
            }
            generations[at] |= u32::from(byte) << shift;
            (at, shift) = if at + 1 == len { (0, shift + 8) } else { (at + 1, shift) };
        }
        if at != 0 {
            return Err(handles.0.state().fail(Fault::Miscounted));
        }
        handles.0.put(Entry::Block(handles.1, block, &generations))
    }
}
