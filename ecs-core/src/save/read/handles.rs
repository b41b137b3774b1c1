//! Lists of entities, and the checks on each handle in a save.

use serde::de::SeqAccess;

use super::Reader;
use super::seeds::ReadSeq;
use crate::entity::{Allocator, Entity};
use crate::inspect::Signature;
use crate::save::Loadable;
use crate::save::error::Fault;
use crate::save::format::Section;

/// A list of entities, each given to a function.
pub struct Handles<'r, 'a, R: Loadable, F>(pub &'r mut Reader<'a, R>, pub F);

impl<'a, R: Loadable, F: FnMut(&mut Reader<'a, R>, Entity) -> Result<(), Fault>> ReadSeq for Handles<'_, 'a, R, F> {
    const EXPECTED: &'static str = "a list of entities";

    fn read<'de, A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let Self(reader, mut take) = self;
        if reader.readable {
            while let Some(entity) = seq.next_element()? {
                take(reader, entity).map_err(|fault| reader.fail(fault))?;
            }
            return Ok(());
        }
        let mut next = 0;
        while let Some((gap, generation)) = seq.next_element::<(u32, u32)>()? {
            let index = next + u64::from(gap);
            next = index + 1;
            handle::<R>(index, generation)
                .and_then(|entity| take(reader, entity))
                .map_err(|fault| reader.fail(fault))?;
        }
        Ok(())
    }
}

#[inline]
fn handle<R: Loadable>(index: u64, generation: u32) -> Result<Entity, Fault> {
    if index > u32::MAX.into() {
        return Err(Fault::PastCapacity(index, R::CAPACITY));
    }
    Entity::from_bits(u64::from(generation) << 32 | index).ok_or(Fault::Generation(index, generation))
}

impl<R: Loadable> Reader<'_, R> {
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
        if entity.index() as usize >= R::CAPACITY { Ok(()) } else { self.install(entity, false) }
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
        if entity.index() as usize >= R::CAPACITY {
            Err(Fault::PastCapacity(entity.index().into(), R::CAPACITY))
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
