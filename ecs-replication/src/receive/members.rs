use alloc::vec::Vec;
use core::mem;

use ecs_registry::{Entity, Registry, Signature, lineage};

use crate::error::{Error, damaged};
use crate::wire::{Reader, Section, SlotReader};

/// No position.
pub const NOWHERE: u32 = u32::MAX;

/// Destroying an entity of this generation retires its slot, and so makes no room.
const LAST_GENERATION: u32 = i32::MAX as u32;

/// Which of the server's entities a member is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Remote {
    pub entity: Entity,
    /// Tells it from others that got this handle after the server restored or loaded.
    issue: u64,
    /// The mark of the local entity that was last made for it, which tells that one from others in the same way.
    mark: u64,
}

/// The entities that the client may see. A member's *position* is its place in ascending server index. Nothing is
/// indexed by the server's index itself, which a packet could make as large as it liked.
#[derive(Default)]
pub struct Members {
    held: List,
    /// The position for each local index. An entry counts only if that member has the same handle.
    positions: Vec<u32>,
    /// Counts the changes to which local entity is at which position.
    pub layout: u64,
    /// Whether any member has no local entity.
    any_missing: bool,
    /// Local entities that are no longer members, and have yet to be destroyed.
    doomed: Vec<Entity>,
    /// Whose entities they are.
    publisher: u32,
    /// The local registry's, when it was last looked at.
    era: Option<lineage::Era>,
    /// The high half of each of its marks, which tells subscribers that share a registry apart.
    owner: u32,
    /// The low half of the last. It may wrap, since a mark only tells apart entities that have one handle.
    marked: u32,

    /// Whether the packet says nothing of which entities there are. The rest of the plan is then left empty.
    pub is_steady: bool,
    /// The members after the packet.
    planned: List,
    /// The planned position of each member before it, or `NOWHERE` if its values are void.
    moved: Vec<u32>,
    leaving: Vec<Entity>,
}

/// By position. Most passes read only the local entities.
#[derive(Default)]
struct List {
    remotes: Vec<Remote>,
    /// `DANGLING` for one that has yet to be created.
    locals: Vec<Entity>,
}

impl List {
    fn push(&mut self, remote: Remote, local: Entity) {
        self.remotes.push(remote);
        self.locals.push(local);
    }

    fn clear(&mut self, room: usize) {
        self.remotes.clear();
        self.locals.clear();
        self.remotes.reserve(room);
        self.locals.reserve(room);
    }
}

/// The place of the item with this key, among items whose keys are distinct and ascend.
#[inline]
pub fn find<T>(items: &[T], wanted: u32, key: impl Fn(&T) -> u32) -> Option<usize> {
    // It is no further on than its key is higher, and just there if no key is skipped.
    let furthest = wanted.checked_sub(key(items.first()?))? as usize;
    if items.get(furthest).is_some_and(|item| key(item) == wanted) {
        return Some(furthest);
    }
    items[..items.len().min(furthest)].binary_search_by_key(&wanted, key).ok()
}

/// The position of the member that has this slot on the server.
#[inline]
fn position_of_slot(remotes: &[Remote], slot: u32) -> Option<usize> {
    find(remotes, slot, |remote| remote.entity.index())
}

impl Members {
    pub fn new() -> Self {
        Self { owner: lineage::new_owner(), ..Self::default() }
    }

    pub fn local(&self, remote: Entity) -> Option<Entity> {
        let position = position_of_slot(&self.held.remotes, remote.index())?;
        Some(self.held.locals[position])
            .filter(|&local| local != Entity::DANGLING && self.held.remotes[position].entity == remote)
    }

    pub fn remote(&self, local: Entity) -> Option<Entity> {
        Some(self.held.remotes[self.position_of_local(local)? as usize].entity)
    }

    /// By position.
    #[inline]
    pub fn locals(&self) -> &[Entity] {
        &self.held.locals
    }

    #[inline]
    pub fn local_at(&self, position: u32) -> Entity {
        self.held.locals[position as usize]
    }

    #[inline]
    pub fn position_of_local(&self, local: Entity) -> Option<u32> {
        let position = *self.positions.get(local.index() as usize)?;
        (*self.held.locals.get(position as usize)? == local).then_some(position)
    }

    /// No member's local index is this high.
    pub fn local_end(&self) -> usize {
        self.positions.len()
    }

    /// The members after the packet.
    #[inline]
    pub fn planned(&self) -> &[Remote] {
        if self.is_steady { &self.held.remotes } else { &self.planned.remotes }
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
        match position_of_slot(&self.planned()[from as usize..], slot) {
            Some(position) => Ok(from + position as u32),
            None => damaged("it names an entity that it never introduced"),
        }
    }

    /// Every local entity that the replica answers for.
    pub fn owned(&self) -> impl Iterator<Item = Entity> {
        self.held.locals.iter().chain(&self.doomed).copied()
    }

    /// Finds the members that the client has destroyed. After a restore, it also finds those whose handles now name
    /// other entities, and the former members that have come back.
    pub fn review<R: Registry>(&mut self, world: &R) {
        let era = Some(lineage::era(world));
        if mem::replace(&mut self.era, era) == era {
            if !self.held.locals.iter().all(|&local| world.contains(local)) {
                self.keep_locals(|local, _| world.contains(local));
            }
            return;
        }
        self.keep_locals(|local, remote| lineage::mark(world, local) == Some(remote.mark));
        self.doomed.clear();
        for entity in world.entities() {
            let is_ours = lineage::mark(world, entity).is_some_and(|mark| mark >> 32 == self.owner.into());
            if is_ours && self.position_of_local(entity).is_none() {
                self.doomed.push(entity);
            }
        }
    }

    fn keep_locals(&mut self, stays: impl Fn(Entity, &Remote) -> bool) {
        for (local, remote) in self.held.locals.iter_mut().zip(&self.held.remotes) {
            if !stays(*local, remote) {
                (*local, self.any_missing) = (Entity::DANGLING, true);
            }
        }
    }

    /// Plans from the sections on entities. A whole state keeps only the members that it names, and none of another
    /// publisher's.
    pub fn read(
        &mut self,
        reader: &mut Reader<'_>,
        publisher: u32,
        is_delta: bool,
        capacity: usize,
    ) -> Result<(), Error> {
        self.planned.clear(0);
        self.leaving.clear();
        self.moved.clear();
        self.is_steady = is_delta && !reader.is_at(Section::Gone) && !reader.is_at(Section::Whole);
        if self.is_steady {
            return Ok(());
        }
        self.moved.resize(self.held.remotes.len(), if is_delta { 0 } else { NOWHERE });

        let mut gone = SlotReader::new(reader, Section::Gone);
        while let Some(slot) = gone.next(reader)? {
            // The client may have missed it, or have heard already.
            if let Some(position) = position_of_slot(&self.held.remotes, slot) {
                self.moved[position] = NOWHERE;
            }
        }

        let (mut whole, mut old) = (SlotReader::new(reader, Section::Whole), 0);
        while let Some(slot) = whole.next(reader)? {
            let (mut remote, mut local) = (Remote::read(reader, slot)?, Entity::DANGLING);
            self.carry_over(&mut old, slot);
            if let Some(&known) = self.held.remotes.get(old).filter(|known| known.entity.index() == slot) {
                if (self.publisher, known.entity, known.issue) == (publisher, remote.entity, remote.issue) {
                    (remote, local) = (known, self.held.locals[old]);
                } else {
                    self.leaving.push(self.held.locals[old]);
                }
                self.moved[old] = NOWHERE;
                old += 1;
            }
            if self.planned.remotes.len() >= capacity {
                return Err(Error::RegistryFull { capacity });
            }
            self.planned.push(remote, local);
        }
        self.carry_over(&mut old, u32::MAX);
        Ok(())
    }

    /// Plans for the members from `old` on whose slots are below `end`.
    fn carry_over(&mut self, old: &mut usize, end: u32) {
        while let Some(&remote) = self.held.remotes.get(*old).filter(|remote| remote.entity.index() < end) {
            if self.moved[*old] == NOWHERE {
                self.leaving.push(self.held.locals[*old]);
            } else {
                self.moved[*old] = self.planned.remotes.len() as u32;
                self.planned.push(remote, self.held.locals[*old]);
            }
            *old += 1;
        }
    }

    pub fn check<R: Registry>(&self, world: &R) -> Result<(), Error> {
        if self.is_steady && !self.any_missing {
            return Ok(());
        }
        let planned = if self.is_steady { &self.held } else { &self.planned };
        let needed = planned.locals.iter().filter(|&&local| local == Entity::DANGLING).count();
        let frees = |entity: &&Entity| world.contains(**entity) && entity.generation() < LAST_GENERATION;
        let freed = self.leaving.iter().chain(&self.doomed).filter(frees).count();
        if needed > freed && needed - freed > world.vacancies() {
            return Err(Error::RegistryFull { capacity: R::CAPACITY });
        }
        Ok(())
    }

    pub fn commit(&mut self, publisher: u32) {
        if self.is_steady {
            return;
        }
        (self.publisher, self.any_missing) = (publisher, true);
        self.layout += 1;
        mem::swap(&mut self.held, &mut self.planned);
        self.planned.clear(self.held.locals.len());
        self.moved.reserve(self.held.locals.len().saturating_sub(self.moved.len()));
        self.doomed.append(&mut self.leaving);
        for (position, local) in self.held.locals.iter().enumerate() {
            if let Some(entry) = self.positions.get_mut(local.index() as usize) {
                *entry = position as u32;
            }
        }
    }

    pub fn destroy_departed<R: Registry>(&mut self, world: &mut R) {
        if self.doomed.is_empty() {
            return;
        }
        while let Some(&entity) = self.doomed.last() {
            world.destroy(entity);
            self.doomed.pop();
        }
        // The client may have linked a member to one of them, in a cascade of its own.
        self.keep_locals(|local, _| world.contains(local));
    }

    /// Creates the members that are not alive, with no components yet. Returns whether it may have made any.
    pub fn create_missing<R: Registry>(&mut self, world: &mut R, mut kind: impl FnMut(u32) -> Signature<R>) -> bool {
        if !self.any_missing {
            return false;
        }
        self.layout += 1;
        for (position, (local, remote)) in (0..).zip(self.held.locals.iter_mut().zip(&mut self.held.remotes)) {
            if *local == Entity::DANGLING {
                self.marked = self.marked.wrapping_add(1);
                remote.mark = u64::from(self.owner) << 32 | u64::from(self.marked);
                *local = world.create_for(kind(position));
                lineage::set_mark(world, *local, remote.mark);
                let index = local.index() as usize;
                self.positions.resize(self.positions.len().max(index + 1), NOWHERE);
                self.positions[index] = position;
            }
        }
        mem::take(&mut self.any_missing)
    }
}

impl Remote {
    fn read(reader: &mut Reader<'_>, slot: u32) -> Result<Self, Error> {
        let number = reader.varint()?;
        let generation = u32::try_from(number >> 1).unwrap_or(0);
        let Some(entity) = Entity::from_bits(u64::from(generation) << 32 | u64::from(slot)) else {
            return damaged("an entity's generation is out of range");
        };
        Ok(Self { entity, issue: if number & 1 != 0 { reader.varint()? } else { 0 }, mark: 0 })
    }
}
