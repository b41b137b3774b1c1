//! Lists of entities, and the checks on each handle in a save.

use serde::de::{DeserializeSeed, SeqAccess};

use super::Reader;
use super::blocks::{Blocks, ReadBlock};
use super::seeds::{ReadSeq, Seq};
use crate::base::entity::{Allocator, Entity};
use crate::base::memory::Layout;
use crate::features::save::LoadsContents;
use crate::features::save::error::Fault;
use crate::features::save::format::{BLOCK, Block, Section};
use crate::state::Signature;

/// A list of entities, each given to a function.
pub struct Handles<'r, 'a, R: LoadsContents, F>(pub &'r mut Reader<'a, R>, pub F);

/// What is done with each entity of a list.
trait Take<'a, R: LoadsContents>: FnMut(&mut Reader<'a, R>, Entity) -> Result<(), Fault> {}

impl<'a, R: LoadsContents, F: FnMut(&mut Reader<'a, R>, Entity) -> Result<(), Fault>> Take<'a, R> for F {}

impl<'a, R: LoadsContents, F: Take<'a, R>> ReadSeq for Handles<'_, 'a, R, F> {
    const EXPECTED: &'static str = "a list of entities";

    fn read<'de, A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<(), A::Error> {
        if !self.0.readable {
            return Blocks(self).read(seq);
        }
        while let Some(entity) = seq.next_element()? {
            (self.1)(self.0, entity).map_err(|fault| self.0.fail(fault))?;
        }
        Ok(())
    }
}

impl<'a, R: LoadsContents, F: Take<'a, R>> ReadBlock for Handles<'_, 'a, R, F> {
    fn body<'de>(&mut self, block: Block) -> impl DeserializeSeed<'de, Value = ()> {
        Seq(Generations(self, block))
    }
}

/// The lowest byte of each generation in a block, then the next of each, and so on.
struct Generations<'h, 'r, 'a, R: LoadsContents, F>(&'h mut Handles<'r, 'a, R, F>, Block);

impl<'a, R: LoadsContents, F: Take<'a, R>> ReadSeq for Generations<'_, '_, 'a, R, F> {
    const EXPECTED: &'static str = "the bytes of generations";

    fn read<'de, A: SeqAccess<'de>>(self, mut bytes: A) -> Result<(), A::Error> {
        let Self(Handles(reader, take), block) = self;
        let mut generations = [0; BLOCK as usize];
        let (len, mut at, mut shift) = (block.len(), 0, 0);
        while let Some(byte) = bytes.next_element::<u8>()? {
            if len == 0 || shift == u32::BITS {
                return Err(reader.fail(Fault::Miscounted));
            }
            generations[at] |= u32::from(byte) << shift;
            (at, shift) = if at + 1 == len { (0, shift + 8) } else { (at + 1, shift) };
        }
        if at != 0 {
            return Err(reader.fail(Fault::Miscounted));
        }
        for (index, generation) in block.indices().zip(generations) {
            handle::<R>(index, generation)
                .and_then(|entity| take(reader, entity))
                .map_err(|fault| reader.fail(fault))?;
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

impl<R: LoadsContents> Reader<'_, R> {
    #[inline]
    pub fn list_live(&mut self, entity: Entity) -> Result<(), Fault> {
        let trusted = self.core.entities.index_of(entity).is_some_and(|index| !self.listed.contains(index));
        if !trusted {
            self.install(entity, true)?;
        }
        self.listed.insert(entity.index() as usize);
        Ok(())
    }

    /// A dead slot past the capacity is passed over, since its handles are dead here anyway.
    pub fn list_dead(&mut self, entity: Entity) -> Result<(), Fault> {
        if entity.index() as usize >= R::Layout::CAPACITY { Ok(()) } else { self.install(entity, false) }
    }

    pub fn disable(&mut self, entity: Entity) -> Result<(), Fault> {
        let index = self.live(entity)?;
        if !self.core.entities.is_enabled(index) {
            return Err(Fault::RepeatedEntity(entity, entity));
        }
        self.core.entities.set_enabled(index, false);
        Ok(())
    }

    /// The index of an entity that the save gives something to. If `entities` is yet to come, it is taken on trust.
    pub fn live(&mut self, entity: Entity) -> Result<usize, Fault> {
        let index = entity.index() as usize;
        if self.core.entities.index_of(entity).is_none() {
            Self::check_range(entity)?;
            match self.core.entities.last_entity(index) {
                None if !self.has_read(Section::Entities) => self.core.entities.install(entity, true),
                Some(other) if self.is_on_trust(index) => return Err(Fault::RepeatedEntity(entity, other)),
                _ => return Err(Fault::Dead(entity)),
            }
        }
        Ok(index)
    }

    /// Checks that `entities` named every entity that was taken on trust.
    pub fn check_all_listed(&mut self) -> Result<(), Fault> {
        let entities = &self.core.entities;
        if self.listed.count(entities.words()) == entities.len() {
            return Ok(());
        }
        let unlisted = entities.iter().find(|entity| self.is_on_trust(entity.index() as usize));
        unlisted.map_or(Ok(()), |entity| Err(self.misplaced_trust(entity)))
    }

    #[inline]
    fn install(&mut self, entity: Entity, alive: bool) -> Result<(), Fault> {
        Self::check_range(entity)?;
        let index = entity.index() as usize;
        match self.core.entities.last_entity(index) {
            None => self.core.entities.install(entity, alive),
            Some(other) if self.is_on_trust(index) => return Err(self.misplaced_trust(other)),
            Some(other) => return Err(Fault::RepeatedEntity(entity, other)),
        }
        Ok(())
    }

    #[inline]
    fn check_range(entity: Entity) -> Result<(), Fault> {
        if entity.index() as usize >= R::Layout::CAPACITY {
            Err(Fault::PastCapacity(entity.index().into(), R::Layout::CAPACITY))
        } else if entity.generation() > Allocator::<R::Layout>::LAST_GENERATION {
            Err(Fault::Generation(entity.index().into(), entity.generation()))
        } else {
            Ok(())
        }
    }

    fn is_on_trust(&self, index: usize) -> bool {
        self.core.entities.is_alive(index) && !self.listed.contains(index)
    }

    /// Blames one of the entity's components, as the error would have if `entities` had come first.
    #[cold]
    fn misplaced_trust(&mut self, entity: Entity) -> Fault {
        self.place = Signature::at(self.core, entity.index() as usize).names().next();
        Fault::Dead(entity)
    }
}
