//! What a registry keeps for `features::lineage`. A spawn and a destroy write none of it.

use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;

use crate::base::entity::{Allocator, Entity};
use crate::base::memory::{AtomicUsize, Layout};

pub struct Lineage {
    /// Zero until something asks for the era.
    watched: AtomicUsize,
    /// By index. An entity whose generation is not its entry's has no mark, and is of the registry's own era.
    entries: Vec<Entry>,
    /// In a snapshot, which never changes, the era of the registry that it was taken from stands for its own.
    taken_in: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    generation: u32,
    era: u32,
    mark: u64,
}

impl Lineage {
    pub const fn new() -> Self {
        Self { watched: AtomicUsize::new(0), entries: Vec::new(), taken_in: None }
    }

    pub fn watch(&self) {
        self.watched.store(1, Relaxed);
    }

    fn entry(&self, entity: Entity) -> Option<&Entry> {
        self.entries.get(entity.index() as usize).filter(|entry| entry.generation == entity.generation())
    }

    /// The entry of a live entity, which is of `era` unless it has one already.
    fn settle(&mut self, entity: Entity, era: u32) -> &mut Entry {
        let index = entity.index() as usize;
        self.entries.resize(self.entries.len().max(index + 1), Entry::default());
        if self.entry(entity).is_none() {
            self.entries[index] = Entry { generation: entity.generation(), era, mark: 0 };
        }
        &mut self.entries[index]
    }

    fn own_era<L: Layout>(&self, entities: &Allocator<L>) -> u32 {
        self.taken_in.unwrap_or_else(|| entities.era())
    }

    pub fn born_in<L: Layout>(&self, entity: Entity, entities: &Allocator<L>) -> u32 {
        self.entry(entity).map_or_else(|| self.own_era(entities), |entry| entry.era)
    }

    pub fn mark(&self, entity: Entity) -> Option<u64> {
        self.entry(entity).map(|entry| entry.mark).filter(|&mark| mark != 0)
    }

    pub fn set_mark<L: Layout>(&mut self, entity: Entity, mark: u64, entities: &Allocator<L>) {
        self.settle(entity, entities.era()).mark = mark;
    }

    /// Goes with a copy of `source` and its entities. A copy that nobody watches takes them for its own.
    pub fn copy_from<L: Layout>(&mut self, source: &Self, entities: &Allocator<L>, is_snapshot: bool) {
        let era = source.own_era(entities);
        *self.watched.get_mut() |= source.watched.load(Relaxed);
        self.entries.clone_from(&source.entries);
        self.taken_in = is_snapshot.then_some(era);
        if !is_snapshot && *self.watched.get_mut() != 0 {
            entities.iter().for_each(|entity| _ = self.settle(entity, era));
        }
    }

    /// Goes with a load, which has replaced the registry that had `old`.
    #[cfg(feature = "serde")]
    pub fn keep_marks<L: Layout>(&mut self, old: &Self, entities: &Allocator<L>) {
        *self.watched.get_mut() = old.watched.load(Relaxed);
        for entity in entities.iter().take_while(|entity| (entity.index() as usize) < old.entries.len()) {
            if let Some(mark) = old.mark(entity) {
                self.set_mark(entity, mark, entities);
            }
        }
    }
}
