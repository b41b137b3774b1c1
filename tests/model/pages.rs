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
        let owners = &self.owners;
        let pages_of = |owner| (0..owners.len()).filter(move |&page| &owners[page] == owner);
        let preferred = pages_of(&kind).chain(pages_of(&None)).chain(0..self.owners.len());
        let index = preferred.flat_map(|page| self.slots(page)).find(|index| !alive.contains_key(index)).unwrap();

        let (owned, unowned) = (pages_of(&kind).count(), pages_of(&None).count());
        let kinds = owners.iter().flatten().chain(&kind).collect::<BTreeSet<_>>().len();
        let claim = (3 * owned).min(32).max(owned / 2).min(unowned / (2 * kinds).max(16)).clamp(1, 256);
        let claimed = self.owners[index as usize / PAGE..].iter_mut().take(claim).take_while(|owner| owner.is_none());
        claimed.for_each(|owner| owner.clone_from(&kind));
        index
    }

    /// After the entity at `index` has ended: its page goes back if it is empty, with its owner's empty pages after it.
    pub fn vacate(&mut self, index: u32, alive: &BTreeMap<u32, Entity>) {
        let first = index as usize / PAGE;
        let owner = self.owners[first].clone();
        for page in first..self.owners.len() {
            if self.owners[page] != owner || alive.range(self.slots(page)).next().is_some() {
                break;
            }
            self.owners[page] = None;
        }
    }
}
