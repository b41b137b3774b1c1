//! What each reader is owed. It is a resource, so it rewinds with the registry wherever a snapshot is taken.

use std::collections::BTreeSet;

use crate::*;

/// Splitmix64.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    pub fn one_in(&mut self, limit: usize) -> bool {
        self.below(limit) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// Events or removals that a reader has not seen. Each says whether a pause may have cost it the item.
#[derive(Clone, Debug, PartialEq)]
pub struct Inbox<T>(Vec<(T, bool)>);

impl<T> Default for Inbox<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq + std::fmt::Debug> Inbox<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn put_at_risk(&mut self) {
        self.0.iter_mut().for_each(|(_, at_risk)| *at_risk = true);
    }

    pub fn forfeit(&mut self, count: usize) {
        self.0.drain(..count.min(self.0.len()));
    }

    /// A reader sees the end of its inbox, in order, and misses only what was at risk.
    pub fn check(&mut self, seen: &[T]) {
        let (missed, rest) = self.0.split_at(self.0.len().saturating_sub(seen.len()));
        let is_right = rest.iter().map(|(item, _)| item).eq(seen) && missed.iter().all(|&(_, at_risk)| at_risk);
        assert!(is_right, "saw {seen:?} of {:?}", self.0);
        self.0.clear();
    }
}

impl Inbox<u32> {
    pub fn forfeit_through(&mut self, last: u32) {
        self.0.retain(|&(hit, _)| hit > last);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Account {
    pub can_pause: bool,
    pub paused: bool,
    pub runs: u128,
    pub hits: Inbox<u32>,
    pub removals: Inbox<Entity>,
    pub added: BTreeSet<Entity>,
    pub changed: BTreeSet<Entity>,
    /// The entities that have health, as far as the reader has been told.
    pub mirror: BTreeSet<Entity>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    pub dice: Dice,
    pub accounts: Vec<Account>,
    pub elapsed: Duration,
    pub next_hit: u32,
    pub disabled: BTreeSet<Entity>,
    /// How much systems with the whole registry have found to be new in their frames.
    pub news: usize,
}

impl Ledger {
    pub fn hit(&mut self) -> Hit {
        self.next_hit += 1;
        self.accounts.iter_mut().for_each(|account| account.hits.0.push((self.next_hit, account.paused)));
        Hit(self.next_hit)
    }

    /// A drainer gets at least what it is owed, and takes everything from the others.
    pub fn drained(&mut self, reader: usize, hits: &[u32]) {
        assert!(hits.is_sorted_by(|first, second| first < second));
        let owed = &mut self.accounts[reader].hits;
        owed.check(&hits[hits.len().saturating_sub(owed.len())..]);
        self.accounts.iter_mut().for_each(|account| account.hits.0.clear());
    }

    pub fn changed(&mut self, entity: Entity, is_new: bool) {
        for account in &mut self.accounts {
            account.changed.insert(entity);
            account.added.extend(is_new.then_some(entity));
        }
    }

    pub fn removed(&mut self, entity: Entity) {
        for account in &mut self.accounts {
            account.added.remove(&entity);
            account.changed.remove(&entity);
            account.removals.0.push((entity, account.paused));
        }
    }
}
