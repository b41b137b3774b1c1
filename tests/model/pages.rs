//! The model of `placement: ByKind`: who owns each page of 64 slots, with no index to make it quick.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ecs_registry::prelude::*;

const PAGE: usize = 64;

type Kind = Vec<usize>;

pub struct Pages {
    capacity: usize,
    owners: Vec<Option<Kind>>,
}

impl Pages {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, owners: vec![None; capacity.div_ceil(PAGE)] }
    }

    fn slots(&self, page: usize) -> Range<u32> {
        (page * PAGE) as u32..self.capacity.min((page + 1) * PAGE) as u32
    }

    /// The index for a new entity with these columns, in a registry that is not full.
    pub fn place(&mut self, columns: &[usize], alive: &BTreeMap<u32, Entity>) -> u32 {
        let mut kind = columns.to_vec();
        kind.sort();
        let kind = Some(kind);
        let slots: Vec<_> = (0..self.owners.len()).map(|page| self.slots(page)).collect();
        let vacancy = |page: usize| slots[page].clone().find(|index| !alive.contains_key(index));
        if let Some(index) = self.pages_of(&kind).into_iter().find_map(vacancy) {
            return index;
        }
        self.collect_if_due(alive);
        let index = self.pages_of(&None).into_iter().chain(0..slots.len()).find_map(vacancy).unwrap();

        let (owned, unowned) = (self.pages_of(&kind).len(), self.pages_of(&None).len());
        let kinds = self.owners.iter().flatten().chain(&kind).collect::<BTreeSet<_>>().len();
        let claim = (3 * owned).min(32).max(owned / 2).min(unowned / (2 * kinds).max(16)).clamp(1, 256);
        let claimed = self.owners[index as usize / PAGE..].iter_mut().take(claim).take_while(|owner| owner.is_none());
        claimed.for_each(|owner| owner.clone_from(&kind));
        index
    }

    fn pages_of(&self, owner: &Option<Kind>) -> Vec<usize> {
        (0..self.owners.len()).filter(|&page| &self.owners[page] == owner).collect()
    }

    /// Empty pages lose their owners if there is no other page, or if they are too many.
    fn collect_if_due(&mut self, alive: &BTreeMap<u32, Entity>) {
        let owned = (0..self.owners.len()).filter(|&page| self.owners[page].is_some());
        let (used, idle): (Vec<_>, Vec<_>) = owned.partition(|&page| alive.range(self.slots(page)).next().is_some());
        let living = used.iter().map(|&page| &self.owners[page]).collect::<BTreeSet<_>>().len();
        let dead = self.owners.iter().flatten().collect::<BTreeSet<_>>().len() - living;
        if used.is_empty() || self.pages_of(&None).is_empty() || idle.len() > used.len() + 32 * living + dead {
            idle.into_iter().for_each(|page| self.owners[page] = None);
        }
    }
}
