//! The counters of one component.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::work::Work;
use crate::memory::{Integer, Zeroed};
use crate::registry::Declared;

/// The counters of every component of a registry, by id.
pub type Usages<R> = Zeroed<Usage, <R as Declared>::Usages>;

/// A count that views on several threads may raise.
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// What a registry has done with one component since it was made. `Work` explains the counters that it shares.
///
/// The plain fields change only with the registry's structure, and so never while a view reads them.
pub struct Usage {
    pub(super) held: usize,
    pub(super) peak: usize,
    /// One past the highest index that has had a value since the storage was last empty.
    end: usize,
    /// One past the highest index that ever had one.
    pub(super) reach: usize,
    pub(super) adds: u64,
    /// Values removed one at a time, and values removed all at once.
    pub(super) removes: u64,
    pub(super) cleared: u64,
    /// Removes, and adds below `end`: the edits that move other values, or leave them out of order.
    disturbances: u64,
    shifted: u64,
    pub(super) gets: Counter,
    pub(super) checks: Counter,
    pub(super) passes: Counter,
    pub(super) words: Counter,
    pub(super) broken_words: Counter,
    pub(super) run_matches: Counter,
    pub(super) loose_matches: Counter,
    pub(super) run_visits: Counter,
    pub(super) loose_visits: Counter,
    pub(super) joined: Counter,
    pub(super) skipped: Counter,
    pub(super) sought: Counter,
    pub(super) found: Counter,
    pub(super) excluding_words: Counter,
    pub(super) excluded: Counter,
    pub(super) copied_words: Counter,
    pub(super) copied: Counter,
    /// Calls that only `Sparse` and `Packed` offer.
    pub(super) slices: Counter,
}

// SAFETY: every field is an integer.
unsafe impl Integer for Usage {}

impl Usage {
    pub(super) fn add(&mut self, index: usize) {
        if index < self.end {
            self.disturb();
        }
        self.adds += 1;
        self.hold(self.held + 1, self.end.max(index + 1));
    }

    pub(super) fn remove(&mut self) {
        self.removes += 1;
        self.hold(self.held.saturating_sub(1), self.end);
        self.disturb();
    }

    pub(super) fn hold(&mut self, held: usize, end: usize) {
        (self.held, self.end) = (held, if held == 0 { 0 } else { end });
        (self.peak, self.reach) = (self.peak.max(held), self.reach.max(self.end));
    }

    pub(super) fn hold_as(&mut self, source: &Self) {
        self.hold(source.held, source.end);
    }

    fn disturb(&mut self) {
        self.disturbances += 1;
        self.shifted += self.held as u64 / 2;
    }

    pub(super) fn work(&self, size: usize) -> Work {
        let count = |counter: &Counter| counter.get() as f64;
        Work {
            size: size as f64,
            peak: self.peak as f64,
            disorder: (self.disturbances as f64 / self.peak.max(1) as f64).min(1.0),
            gets: count(&self.gets),
            checks: count(&self.checks),
            edits: (self.adds + self.removes) as f64,
            shifted: self.shifted as f64,
            passes: count(&self.passes),
            words: count(&self.words),
            broken_words: count(&self.broken_words),
            run_matches: count(&self.run_matches),
            loose_matches: count(&self.loose_matches),
            run_visits: count(&self.run_visits),
            loose_visits: count(&self.loose_visits),
            joined: count(&self.joined),
            skipped: count(&self.skipped),
            sought: count(&self.sought),
            found: count(&self.found),
            excluding_words: count(&self.excluding_words),
            excluded: count(&self.excluded),
            copied_words: count(&self.copied_words),
            copied: count(&self.copied),
        }
    }
}
