//! Lists of entities.

use core::fmt;

use serde::Deserializer;
use serde::de::value::StrDeserializer;
use serde::de::{Deserialize, DeserializeSeed, Error, SeqAccess, Visitor};

use super::Reader;
use super::blocks::{One, ReadBlock};
use super::seeds::{ReadSeq, Seq};
use crate::base::entity::Entity;
use crate::base::memory::Layout;
use crate::base::tag::Tag;
use crate::declare::Declared;
use crate::features::save::LoadsContents;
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
pub struct Handles<'r, 'a, R: Declared>(pub &'r mut Reader<'a, R>, pub List<'r>);

impl<R: LoadsContents> Handles<'_, '_, R> {
    #[inline]
    fn take(&mut self, entity: Entity) -> Result<(), Fault> {
        match self.1 {
            List::Live => self.0.list_live(entity),
            List::Dead => self.0.list_dead(entity),
            List::Disabled => self.0.disable(entity),
            List::Set(tag) => self.0.tag(entity, tag),
        }
    }
}

impl<R: LoadsContents> ReadSeq for Handles<'_, '_, R> {
    const EXPECTED: &'static str = "a list of entities";

    fn read<'de, A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<(), A::Error> {
        let mut next = 0;
        while seq.next_element_seed(Element(One { part: &mut self, next: &mut next }))?.is_some() {}
        Ok(())
    }
}

/// One text, or one block.
struct Element<'h, 'r, 'a, R: Declared>(One<'h, Handles<'r, 'a, R>>);

impl<'de, R: LoadsContents> DeserializeSeed<'de> for Element<'_, '_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(self),
            false => deserializer.deserialize_tuple(3, self),
        }
    }
}

impl<'de, R: LoadsContents> Visitor<'de> for Element<'_, '_, '_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an entity such as \"7v2\", or in a binary format a block")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        let (handles, entity) = (self.0.part, Entity::deserialize(StrDeserializer::<E>::new(text))?);
        handles.take(entity).map_err(|fault| handles.0.fail(fault))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        self.0.read(fields)
    }
}

impl<R: LoadsContents> ReadBlock for Handles<'_, '_, R> {
    fn body<'de>(&mut self, block: Block) -> impl DeserializeSeed<'de, Value = ()> {
        Seq(Generations(self, block))
    }
}

/// The lowest byte of each generation in a block, then the next of each, and so on.
struct Generations<'h, 'r, 'a, R: Declared>(&'h mut Handles<'r, 'a, R>, Block);

impl<R: LoadsContents> ReadSeq for Generations<'_, '_, '_, R> {
    const EXPECTED: &'static str = "the bytes of generations";

    fn read<'de, A: SeqAccess<'de>>(self, mut bytes: A) -> Result<(), A::Error> {
        let Self(handles, block) = self;
        let mut generations = [0; BLOCK as usize];
        let (len, mut at, mut shift) = (block.len(), 0, 0);
        while let Some(byte) = bytes.next_element::<u8>()? {
            if len == 0 || shift == u32::BITS {
                return Err(handles.0.fail(Fault::Miscounted));
            }
            generations[at] |= u32::from(byte) << shift;
            (at, shift) = if at + 1 == len { (0, shift + 8) } else { (at + 1, shift) };
        }
        if at != 0 {
            return Err(handles.0.fail(Fault::Miscounted));
        }
        for (index, generation) in block.indices().zip(generations) {
            handle::<R>(index, generation)
                .and_then(|entity| handles.take(entity))
                .map_err(|fault| handles.0.fail(fault))?;
        }
        Ok(())
    }
}

#[inline]
fn handle<R: LoadsContents>(index: u64, generation: u32) -> Result<Entity, Fault> {
    if index > u32::MAX.into() {
        return Err(Fault::PastCapacity(index, R::Layout::CAPACITY));
    }
    Entity::from_bits(u64::from(generation) << 32 | index).ok_or(Fault::Generation(index, generation))
}
