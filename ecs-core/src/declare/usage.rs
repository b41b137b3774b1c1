//! What the advisor is told of one component: its counters, and its declaration's own words.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Declared;
use crate::base::memory::{Blank, Owner, Zeroed, zeroed};

/// The counters of every component of a registry, by id.
pub type Usages<R> = Zeroed<Usage, <R as Declared>::Usages>;

/// A count that views on several threads may raise.
pub struct Counter(AtomicU64);

impl Counter {
    pub(crate) fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Relaxed);
    }

    #[cfg(feature = "serde")]
    pub(crate) fn take_back(&self, amount: usize) {
        self.0.fetch_sub(amount as u64, Relaxed);
    }

    /// The count so far.
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// What a registry has done with one component since it was made. `Work` explains the counters that it shares.
///
/// The plain fields change only with the registry's structure, and so never while a view reads them.
#[allow(missing_docs)]
pub struct Usage {
    pub held: usize,
    pub peak: usize,
    /// One past the highest index that has had a value since the storage was last empty.
    end: usize,
    /// One past the highest index that ever had one.
    pub reach: usize,
    pub adds: u64,
    /// Values removed one at a time, and values removed all at once.
    pub removes: u64,
    pub cleared: u64,
    /// Removes, and adds below `end`: the edits that move other values, or leave them out of order.
    pub disturbances: u64,
    pub shifted: u64,
    pub gets: Counter,
    pub checks: Counter,
    pub passes: Counter,
    pub strides: Counter,
    pub broken_words: Counter,
    pub run_matches: Counter,
    pub loose_matches: Counter,
    pub sortable_matches: Counter,
    pub run_visits: Counter,
    pub loose_visits: Counter,
    pub joined: Counter,
    pub skipped: Counter,
    pub sought: Counter,
    pub found: Counter,
    pub excluding_words: Counter,
    pub excluded: Counter,
    pub copied_words: Counter,
    pub copied: Counter,
    /// Calls that only `Sparse` and `Packed` offer.
    pub slices: Counter,
}

// SAFETY: every field is an integer.
unsafe impl Blank for Usage {
    const ZEROABLE: bool = true;

    fn blank_for(_: &Owner) -> Self {
        zeroed()
    }
}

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

/// One line under `components`, whether or not its `cfg` holds.
pub struct Written {
    /// The name before the colon.
    pub name: &'static str,
    /// The type, which is the name unless the line has a `=`.
    pub path: &'static str,
    /// The strategy.
    pub strategy: &'static str,
    /// Its conditions, as `all(a, b,)`.
    pub cfg: &'static str,
    /// Whether they hold.
    pub declared: bool,
    /// Older names that saves may use.
    pub aliases: &'static [&'static str],
    /// Whether snapshots, saves and checksums leave it out.
    pub transient: bool,
    /// Its other attributes, each with a space after it.
    pub attributes: &'static str,
}
