//! From a component's counters to the work that the cost model prices.

use super::work::Work;
use crate::declare::{Counter, Usage};

impl Usage {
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
