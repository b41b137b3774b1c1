//! The model: a registry as ordinary maps, written to be plainly right.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ecs_registry::prelude::*;

use crate::pages::Pages;
use crate::worlds::{COLUMNS, MARKERS, News};

/// Why a call is refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Dead,
    RegistryFull,
    StorageFull,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Dead { .. } => Self::Dead,
            Error::RegistryFull { .. } => Self::RegistryFull,
            Error::StorageFull { .. } => Self::StorageFull,
            other => panic!("unexpected error: {other}"),
        }
    }
}

/// Everything is keyed by entity index.
#[derive(Default)]
pub struct Model {
    capacity: usize,
    limits: [usize; COLUMNS],
    /// The generation last issued for each slot.
    generations: BTreeMap<u32, u32>,
    /// The slots in the order first used.
    used: Vec<u32>,
    free: BTreeSet<u32>,
    /// Under `ByKind`.
    pages: Option<Pages>,
    pub entities: BTreeMap<u32, Entity>,
    pub disabled: BTreeSet<u32>,
    pub columns: [BTreeMap<u32, u32>; COLUMNS],
    /// Since the end of the last frame, as are the next two.
    added: [BTreeSet<u32>; COLUMNS],
    changed: [BTreeSet<u32>; COLUMNS],
    removed: [Vec<Entity>; COLUMNS],
}

impl Model {
    pub fn new(capacity: usize, limits: [usize; COLUMNS], by_kind: bool) -> Self {
        Self { capacity, limits, pages: by_kind.then(|| Pages::new(capacity)), ..Self::default() }
    }

    /// After a `clear` that ran to its end.
    pub fn forget_pages(&mut self) {
        self.pages = self.pages.take().map(|_| Pages::new(self.capacity));
    }

    /// A handle for one of the slots used so far, or for the one after them.
    pub fn handle(&self, slot: u32, age: i32) -> Entity {
        let next = self.used.last().map_or(0, |last| last + 1);
        self.handle_at(self.used.get(slot as usize % (self.used.len() + 1)).copied().unwrap_or(next), age)
    }

    fn handle_at(&self, index: u32, age: i32) -> Entity {
        let generation = self.generations.get(&index).map_or(1, |latest| latest.saturating_add_signed(age).max(1));
        Entity::from_bits(u64::from(generation) << 32 | u64::from(index)).unwrap()
    }

    pub fn contains(&self, entity: Entity) -> bool {
        self.entities.get(&entity.index()) == Some(&entity)
    }

    pub fn get(&self, column: usize, entity: Entity) -> Option<u32> {
        self.columns[column].get(&entity.index()).copied().filter(|_| self.contains(entity))
    }

    /// The enabled entities that have all of `columns`, in index order.
    pub fn matches(&self, columns: &[usize]) -> Vec<Entity> {
        let has_all = |index: &&u32| columns.iter().all(|&column| self.columns[column].contains_key(index));
        let enabled = self.columns[columns[0]].keys().filter(|index| !self.disabled.contains(index));
        enabled.filter(has_all).map(|index| self.entities[index]).collect()
    }

    pub fn spawn(&mut self, columns: &[usize], id: u32) -> Result<Entity, Refusal> {
        if self.entities.len() == self.capacity {
            return Err(Refusal::RegistryFull);
        }
        if columns.iter().any(|&column| self.columns[column].len() == self.limits[column]) {
            return Err(Refusal::StorageFull);
        }
        let entity = self.create(columns);
        self.insert(entity, columns, id).map(|()| entity)
    }

    /// An entity with no components yet, placed as one with these.
    fn create(&mut self, kind: &[usize]) -> Entity {
        let index = match &mut self.pages {
            Some(pages) => pages.place(kind, &self.entities),
            None => self.free.pop_first().unwrap_or(self.used.len() as u32),
        };
        let generation = self.generations.entry(index).or_default();
        *generation += 1;
        if *generation == 1 {
            self.used.push(index);
        }
        let entity = self.handle_at(index, 0);
        self.entities.insert(index, entity);
        entity
    }

    pub fn insert(&mut self, entity: Entity, columns: &[usize], id: u32) -> Result<(), Refusal> {
        if !self.contains(entity) {
            return Err(Refusal::Dead);
        }
        let full = |column: usize| self.columns[column].len() == self.limits[column];
        if columns.iter().any(|&column| full(column) && self.get(column, entity).is_none()) {
            return Err(Refusal::StorageFull);
        }
        for &column in columns {
            if self.columns[column].insert(entity.index(), if MARKERS.contains(&column) { 0 } else { id }).is_none() {
                self.added[column].insert(entity.index());
            }
            self.changed[column].insert(entity.index());
        }
        Ok(())
    }

    pub fn remove(&mut self, column: usize, entity: Entity) -> Option<u32> {
        self.get(column, entity)?;
        self.added[column].remove(&entity.index());
        self.changed[column].remove(&entity.index());
        self.removed[column].push(entity);
        self.columns[column].remove(&entity.index())
    }

    pub fn destroy(&mut self, entity: Entity) -> bool {
        let (alive, index) = (self.contains(entity), entity.index());
        if alive {
            (0..COLUMNS).for_each(|column| _ = self.remove(column, entity));
            self.entities.remove(&index);
            self.disabled.remove(&index);
            if self.pages.is_none() {
                self.free.insert(index);
            }
        }
        alive
    }

    /// Handles are promised before `doomed` frees its slot, and one whose bundle then finds no room is spent.
    pub fn defer(&mut self, doomed: Entity, columns: &[usize], ids: Range<u32>) -> Vec<Entity> {
        let was_alive = self.contains(doomed);
        let promised =
            Vec::from_iter(ids.clone().take(self.capacity - self.entities.len()).map(|_| self.create(columns)));
        if was_alive {
            self.destroy(doomed);
        }
        for (&entity, id) in promised.iter().zip(ids) {
            if self.insert(entity, columns, id).is_err() {
                self.destroy(entity);
            }
        }
        promised
    }

    /// The news of a column, from a log that keeps the last `log` removals.
    pub fn news(&self, column: usize, log: usize) -> News {
        let missed = self.removed[column].len().saturating_sub(log);
        News {
            added: self.added[column].iter().copied().collect(),
            changed: self.changed[column].iter().copied().collect(),
            removed: self.removed[column]
                .iter()
                .enumerate()
                .map(|(at, &lost)| (at >= missed).then_some(lost))
                .collect(),
        }
    }

    pub fn end_frame(&mut self) {
        (self.added, self.changed, self.removed) = Default::default();
    }

    pub fn set_enabled(&mut self, entity: Entity, enabled: bool) -> Result<(), Refusal> {
        self.insert(entity, &[], 0)?;
        _ = if enabled { self.disabled.remove(&entity.index()) } else { self.disabled.insert(entity.index()) };
        Ok(())
    }
}
