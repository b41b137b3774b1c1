//! The counters of one component.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Declared;
use crate::base::memory::{Integer, Zeroed};

/// The counters of every component of a registry, by id.
pub type Usages<R> = Zeroed<Usage, <R as Declared>::Usages>;

/// A count that views on several threads may raise.
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Relaxed);
    }

    #[cfg(feature = "serde")]
    pub fn take_back(&self, amount: usize) {
        self.0.fetch_sub(amount as u64, Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// What a registry has done with one component since it was made. `Work` explains the counters that it shares.
///
/// The plain fields change only with the registry's structure, and so never while a view reads them.
pub struct Usage {
    pub(crate) held: usize,
    pub(crate) peak: usize,
    /// One past the highest index that has had a value since the storage was last empty.
    end: usize,
    /// One past the highest index that ever had one.
    pub(crate) reach: usize,
    pub(crate) adds: u64,
    /// Values removed one at a time, and values removed all at once.
    pub(crate) removes: u64,
    pub(crate) cleared: u64,
    /// Removes, and adds below `end`: the edits that move other values, or leave them out of order.
    pub(crate) disturbances: u64,
    pub(crate) shifted: u64,
    pub(crate) gets: Counter,
    pub(crate) checks: Counter,
    pub(crate) passes: Counter,
    pub(crate) words: Counter,
    pub(crate) broken_words: Counter,
    pub(crate) run_matches: Counter,
    pub(crate) loose_matches: Counter,
    pub(crate) sortable_matches: Counter,
    pub(crate) run_visits: Counter,
    pub(crate) loose_visits: Counter,
    pub(crate) joined: Counter,
    pub(crate) skipped: Counter,
    pub(crate) sought: Counter,
    pub(crate) found: Counter,
    pub(crate) excluding_words: Counter,
    pub(crate) excluded: Counter,
    pub(crate) copied_words: Counter,
    pub(crate) copied: Counter,
    /// Calls that only `Sparse` and `Packed` offer.
    pub(crate) slices: Counter,
}

// SAFETY: every field is an integer.
unsafe impl Integer for Usage {}

impl Usage {
    pub(crate) fn add(&mut self, index: usize) {
        if index < self.end {
            self.disturb();
        }
        self.adds += 1;
        self.hold(self.held + 1, self.end.max(index + 1));
    }

    pub(crate) fn remove(&mut self) {
        self.removes += 1;
        self.hold(self.held.saturating_sub(1), self.end);
        self.disturb();
    }

    pub(crate) fn hold(&mut self, held: usize, end: usize) {
        (self.held, self.end) = (held, if held == 0 { 0 } else { end });
        (self.peak, self.reach) = (self.peak.max(held), self.reach.max(self.end));
    }

    pub(crate) fn hold_as(&mut self, source: &Self) {
        self.hold(source.held, source.end);
    }

    fn disturb(&mut self) {
        self.disturbances += 1;
        self.shifted += self.held as u64 / 2;
    }
}
