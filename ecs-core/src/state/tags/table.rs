//! A hash table whose entries have ids that never move, and can be overwritten without losing their buffers.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use hashbrown::HashTable;

/// The place of an entry in a [`Table`]. It depends on history, so it must not reach any output.
pub type Id = u32;

#[derive(Default)]
pub struct Table<T> {
    ids: HashTable<Id>,
    /// Each entry with its hash. Those that `ids` does not list mean nothing.
    slots: Vec<(u64, T)>,
    /// The vacant ids below `ids.len() + free.len()`.
    free: Vec<Id>,
}

impl<T: Default> Table<T> {
    pub const EMPTY: Self = Self { ids: HashTable::new(), slots: Vec::new(), free: Vec::new() };

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// The most entries that it has held.
    pub fn peak(&self) -> usize {
        self.slots.len()
    }

    /// The entries, in no fixed order.
    pub fn entries(&self) -> impl Iterator<Item = &T> {
        self.ids.iter().map(|&id| &self[id])
    }

    /// What a copy takes, given what each entry owns.
    #[cfg(feature = "serde")]
    pub fn bytes(&self, owned: impl Fn(&T) -> usize) -> usize {
        let own = size_of_val(&self.slots[..]) + size_of_val(&self.free[..]) + self.ids.allocation_size();
        own + self.entries().map(owned).sum::<usize>()
    }

    #[inline]
    pub fn find(&self, hash: u64, is_it: impl Fn(&T) -> bool) -> Option<Id> {
        self.ids.find(hash, |&id| is_it(&self[id])).copied()
    }

    /// Adds an entry that `find` does not find. `fill` overwrites an old one, whose buffers it may keep.
    pub fn insert(&mut self, hash: u64, fill: impl FnOnce(&mut T)) -> Id {
        let id = self.free.pop().unwrap_or_else(|| Id::try_from(self.len()).expect("more than 2^32 tags are in use"));
        self.slots.resize_with(self.slots.len().max(id as usize + 1), Default::default);
        let slot = &mut self.slots[id as usize];
        slot.0 = hash;
        fill(&mut slot.1);
        self.list(id);
        id
    }

    fn list(&mut self, id: Id) {
        let hash_of = |&id: &Id| self.slots[id as usize].0;
        self.ids.insert_unique(hash_of(&id), id, hash_of);
    }

    pub fn remove(&mut self, id: Id) {
        if let Ok(listed) = self.ids.find_entry(self.slots[id as usize].0, |&other| other == id) {
            listed.remove();
            self.free.push(id);
        }
    }

    /// Takes the entries and ids of `source`. `copy` overwrites one entry with another, or empties it with the default.
    pub fn copy_from(&mut self, source: &Self, mut copy: impl FnMut(&mut T, &T)) {
        let [own_end, end] = [&*self, source].map(|table| table.len() + table.free.len());
        self.slots.resize_with(self.slots.len().max(end), Default::default);
        for vacant in source.free.iter().map(|&id| id as usize).chain(end..own_end) {
            copy(&mut self.slots[vacant].1, &T::default());
        }
        self.free.clone_from(&source.free);
        self.ids.clear();
        for &id in &source.ids {
            let ((hash, entry), original) = (&mut self.slots[id as usize], &source.slots[id as usize]);
            *hash = original.0;
            copy(entry, &original.1);
            self.list(id);
        }
    }
}

impl<T> Index<Id> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.slots[id as usize].1
    }
}

impl<T> IndexMut<Id> for Table<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.slots[id as usize].1
    }
}
