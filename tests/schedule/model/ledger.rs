//! What each reader is owed. It is a resource, so it rewinds with the registry wherever a snapshot is taken.

use std::collections::BTreeSet;

use crate::*;

/// Splitmix64.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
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

/// Events or removals that a reader has not seen. Each says whether the reader may have forfeited it: a pause is
/// certain only when the frame has run without a panic or a restore.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Inbox<T> {
    items: Vec<(T, bool)>,
    /// How many of them are from earlier frames.
    settled: usize,
    /// Whether a restore has left it unknown in which turn the others came.
    is_rewound: bool,
}

impl<T> Default for Inbox<T> {
    fn default() -> Self {
        Self { items: Vec::new(), settled: 0, is_rewound: false }
    }
}

impl<T: Copy + PartialEq + std::fmt::Debug> Inbox<T> {
    /// Puts in doubt what has come since the last frame.
    pub fn put_at_risk(&mut self) {
        self.items[self.settled..].iter_mut().for_each(|(_, at_risk)| *at_risk = true);
    }

    pub fn rewind(&mut self) {
        self.is_rewound = true;
    }

    pub fn end_frame(&mut self, forfeits: bool) {
        if !std::mem::take(&mut self.is_rewound) && forfeits {
            self.items.truncate(self.settled);
        }
        self.settled = self.items.len();
    }

    /// A reader sees its inbox, in order, and misses only what was at risk.
    pub fn check(&mut self, seen: &[T]) {
        let owed = self.items.iter().filter(|(item, at_risk)| !at_risk || seen.contains(item));
        assert!(owed.map(|(item, _)| item).eq(seen), "saw {seen:?} of {:?}", self.items);
        *self = Self::default();
    }

    fn lose(&mut self, taken: &[T]) {
        self.settled -= self.items[..self.settled].iter().filter(|(item, _)| taken.contains(item)).count();
        self.items.retain(|(item, _)| !taken.contains(item));
    }
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Account {
    pub can_pause: bool,
    pub paused: bool,
    pub runs: u128,
    /// The time of the frames in which it was skipped, unless a panic or a restore has left that unknown.
    pub idle: Option<Duration>,
    pub hits: Inbox<u32>,
    pub removals: Inbox<Entity>,
    pub added: BTreeSet<Entity>,
    pub changed: BTreeSet<Entity>,
    /// The entities that have health, as far as the reader has been told.
    pub mirror: BTreeSet<Entity>,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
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
        self.accounts.iter_mut().for_each(|account| account.hits.items.push((self.next_hit, account.paused)));
        Hit(self.next_hit)
    }

    /// A drainer gets what it is owed, and takes that from the others.
    pub fn drained(&mut self, reader: usize, hits: &[u32]) {
        self.accounts[reader].hits.check(hits);
        self.accounts.iter_mut().for_each(|account| account.hits.lose(hits));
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
            account.removals.items.push((entity, account.paused));
        }
    }
}
