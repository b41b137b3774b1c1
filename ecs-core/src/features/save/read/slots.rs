//! The checks on each handle in a save.

use super::Reader;
use super::batch::components_at;
use super::handles::List;
use crate::base::entity::{Allocator, Entity};
use crate::base::mask::{BITS, Word, ones};
use crate::base::memory::Layout;
use crate::features::save::LoadsContents;
use crate::features::save::error::Fault;
use crate::features::save::format::{BLOCK, Block, Section};

impl<R: LoadsContents> Reader<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn list(&mut self, list: List<'_>, entity: Entity) -> Result<(), Fault> {
        match list {
            List::Live => self.list_live(entity),
            List::Dead => self.list_dead(entity),
            List::Disabled => self.disable(entity),
            List::Set(tag) => self.tag(entity, tag),
        }
    }

    pub fn list_block(
        &mut self,
        list: List<'_>,
        block: Block,
        generations: &[u32; BLOCK as usize],
    ) -> Result<(), Fault> {
        let mut generations = &generations[..];
        for (word, bits) in block.words() {
            let own;
            (own, generations) = generations.split_at(bits.count_ones() as usize);
            if matches!(list, List::Live) && self.core.entities.try_install_word(word, bits, own) {
                self.listed.insert_word(word, bits);
            } else {
                self.list_each(list, (word as u64).saturating_mul(BITS as u64), bits, own)?;
            }
        }
        Ok(())
    }

    fn list_each(&mut self, list: List<'_>, first: u64, bits: Word, generations: &[u32]) -> Result<(), Fault> {
        for (offset, &generation) in ones(0, bits).zip(generations) {
            let index = first.saturating_add(offset as u64);
            if index > u32::MAX.into() {
                return Err(Fault::PastCapacity(index, R::Layout::CAPACITY));
            }
            let entity = Entity::from_bits(u64::from(generation) << 32 | index);
            self.list(list, entity.ok_or(Fault::Generation(index, generation))?)?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list_live(&mut self, entity: Entity) -> Result<(), Fault> {
        let trusted = self.core.entities.index_of(entity).is_some_and(|index| !self.listed.contains(index));
        if !trusted {
            self.install(entity, true)?;
        }
        self.listed.insert(entity.index() as usize);
        Ok(())
    }

    /// A dead slot past the capacity is remembered, so that its handles stay dead when a larger build loads the next save.
    fn list_dead(&mut self, entity: Entity) -> Result<(), Fault> {
        match entity.index() {
            index if index as usize >= R::Layout::CAPACITY => self.list_dead_range((index, index, entity.generation())),
            _ => self.install(entity, false),
        }
    }

    /// The first index, the last, and a generation. It comes last, or it would take slots that the save names.
    pub fn list_dead_range(&mut self, (first, last, generation): (u32, u32, u32)) -> Result<(), Fault> {
        match generation {
            0 => Ok(()),
            _ if generation > Allocator::<R::Layout>::LAST_GENERATION => {
                Err(Fault::Generation(last.into(), generation))
            }
            _ => {
                self.core.entities.install_dead(first..=last, generation);
                Ok(())
            }
        }
    }

    fn disable(&mut self, entity: Entity) -> Result<(), Fault> {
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
                None if !self.state.has_read(Section::Entities) => self.core.entities.install(entity, true),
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
        for entity in entities.iter() {
            if self.is_on_trust(entity.index() as usize) {
                return Err(self.misplaced_trust(entity));
            }
        }
        Ok(())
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
        let mut first = None;
        components_at(self.core, entity.index() as usize, &mut |id| {
            first = first.or(Some(R::DECLARATION.items[id].name))
        });
        self.state.place.name = first;
        Fault::Dead(entity)
    }
}
