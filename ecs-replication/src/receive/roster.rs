use alloc::vec::Vec;
use core::mem;

use ecs_registry::{Entity, Registry};

use crate::error::{Error, damaged};
use crate::wire::{Reader, Section, SlotReader};

/// No position.
pub const NOWHERE: u32 = u32::MAX;

/// Destroying an entity of this generation retires its slot, and so makes no room.
const LAST_GENERATION: u32 = i32::MAX as u32;

#[derive(Clone, Copy)]
pub struct Member {
    pub remote: Entity,
    /// `DANGLING` until it is spawned.
    pub local: Entity,
}

/// The entities that the client may see. A member's *position* is its place in ascending server index. Nothing is
/// indexed by the server's index itself, which a packet could make as large as it liked.
#[derive(Default)]
pub struct Roster {
    pub members: Vec<Member>,
    /// The position for each local index. An entry counts only if that member has the same handle.
    positions: Vec<u32>,
    /// Local entities that are no longer members, and have yet to be destroyed.
    doomed: Vec<Entity>,

    /// Whether the packet says nothing of which entities there are. The rest of the plan is then left empty.
    pub is_steady: bool,
    /// The members after the packet.
    planned: Vec<Member>,
    /// The planned position of each member before it, or `NOWHERE` if its values are void.
    moved: Vec<u32>,
    leaving: Vec<Entity>,
}

/// The position of the member that has this slot on the server.
#[inline]
fn position_of_slot(members: &[Member], slot: u32) -> Option<usize> {
    members.binary_search_by_key(&slot, |member| member.remote.index()).ok()
}

/// The position of one of the server's entities.
pub fn position_of_remote(members: &[Member], remote: Entity) -> Option<usize> {
    position_of_slot(members, remote.index()).filter(|&position| members[position].remote == remote)
}

impl Roster {
    pub fn local(&self, remote: Entity) -> Option<Entity> {
        let local = self.members[position_of_remote(&self.members, remote)?].local;
        (local != Entity::DANGLING).then_some(local)
    }

    #[inline]
    pub fn local_at(&self, position: u32) -> Entity {
        self.members[position as usize].local
    }

    #[inline]
    pub fn position_of_local(&self, local: Entity) -> Option<u32> {
        let position = *self.positions.get(local.index() as usize)?;
        (self.members.get(position as usize)?.local == local).then_some(position)
    }

    /// The members after the packet.
    #[inline]
    pub fn planned(&self) -> &[Member] {
        if self.is_steady { &self.members } else { &self.planned }
    }

    /// The planned position of a member, unless its values are void.
    #[inline]
    pub fn moved(&self, position: u32) -> Option<u32> {
        let moved = if self.is_steady { position } else { self.moved[position as usize] };
        (moved != NOWHERE).then_some(moved)
    }

    /// The planned position of a slot that a section names. It is `from` or above.
    #[inline]
    pub fn planned_position(&self, slot: u32, from: u32) -> Result<u32, Error> {
        let rest = &self.planned()[from as usize..];
        // Slots are distinct, so it is no further on than its slot is higher, and just there if none is skipped.
        let furthest = rest.first().map_or(0, |first| slot.saturating_sub(first.remote.index()));
        if rest.get(furthest as usize).is_some_and(|member| member.remote.index() == slot) {
            return Ok(from + furthest);
        }
        match position_of_slot(&rest[..rest.len().min(furthest as usize)], slot) {
            Some(position) => Ok(from + position as u32),
            None => damaged("it changes an entity that it never introduced"),
        }
    }

    /// Every local entity that the replica answers for.
    pub fn owned(&self) -> impl Iterator<Item = Entity> {
        self.members.iter().map(|member| member.local).chain(self.doomed.iter().copied())
    }

    /// Plans from the sections on entities. A whole state keeps only the members that it names.
    pub fn read(&mut self, reader: &mut Reader<'_>, is_delta: bool, capacity: usize) -> Result<(), Error> {
        self.planned.clear();
        self.leaving.clear();
        self.moved.clear();
        self.is_steady = is_delta && !reader.is_at(Section::Gone) && !reader.is_at(Section::Whole);
        if self.is_steady {
            return Ok(());
        }
        self.moved.resize(self.members.len(), if is_delta { 0 } else { NOWHERE });

        let mut gone = SlotReader::new(reader, Section::Gone);
        while let Some(slot) = gone.next(reader)? {
            // The client may have missed it, or have heard already.
            if let Some(position) = position_of_slot(&self.members, slot) {
                self.moved[position] = NOWHERE;
            }
        }

        let (mut whole, mut old) = (SlotReader::new(reader, Section::Whole), 0);
        while let Some(slot) = whole.next(reader)? {
            let generation = u32::try_from(reader.varint()?).unwrap_or(0);
            let Some(remote) = Entity::from_bits(u64::from(generation) << 32 | u64::from(slot)) else {
                return damaged("an entity's generation is out of range");
            };
            self.carry_over(&mut old, slot);
            let mut local = Entity::DANGLING;
            if let Some(member) = self.members.get(old).filter(|member| member.remote.index() == slot) {
                if member.remote == remote {
                    local = member.local
                } else {
                    self.leaving.push(member.local)
                }
                self.moved[old] = NOWHERE;
                old += 1;
            }
            if self.planned.len() >= capacity {
                return Err(Error::RegistryFull { capacity });
            }
            self.planned.push(Member { remote, local });
        }
        self.carry_over(&mut old, u32::MAX);
        Ok(())
    }

    /// Plans for the members from `old` on whose slots are below `end`.
    fn carry_over(&mut self, old: &mut usize, end: u32) {
        while let Some(&member) = self.members.get(*old).filter(|member| member.remote.index() < end) {
            if self.moved[*old] == NOWHERE {
                self.leaving.push(member.local);
            } else {
                self.moved[*old] = self.planned.len() as u32;
                self.planned.push(member);
            }
            *old += 1;
        }
    }

    pub fn check<R: Registry>(&self, world: &R) -> Result<(), Error> {
        let needed = self.planned().iter().filter(|member| !world.contains(member.local)).count();
        let frees = |entity: &&Entity| world.contains(**entity) && entity.generation() < LAST_GENERATION;
        let freed = self.leaving.iter().chain(&self.doomed).filter(frees).count();
        if needed > freed && needed - freed > world.vacancies() {
            return Err(Error::RegistryFull { capacity: R::CAPACITY });
        }
        Ok(())
    }

    pub fn commit(&mut self) {
        if self.is_steady {
            return;
        }
        mem::swap(&mut self.members, &mut self.planned);
        self.planned.clear();
        self.planned.reserve(self.members.len());
        self.moved.reserve(self.members.len().saturating_sub(self.moved.len()));
        self.doomed.append(&mut self.leaving);
        for (position, member) in self.members.iter().enumerate() {
            if let Some(entry) = self.positions.get_mut(member.local.index() as usize) {
                *entry = position as u32;
            }
        }
    }

    pub fn destroy_departed<R: Registry>(&mut self, world: &mut R) {
        while let Some(&entity) = self.doomed.last() {
            world.destroy(entity);
            self.doomed.pop();
        }
    }

    /// Gives a member its local entity.
    pub fn bind(&mut self, position: u32, local: Entity) {
        self.members[position as usize].local = local;
        let index = local.index() as usize;
        if index >= self.positions.len() {
            self.positions.resize(index + 1, NOWHERE);
        }
        self.positions[index] = position;
    }
}
