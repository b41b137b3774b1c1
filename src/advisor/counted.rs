//! From a component's counters to the work that the cost model prices.

use ecs_core::tools::{Counter, Usage};

use super::work::Work;

impl Work {
    pub(super) fn counted(usage: &Usage, size: usize) -> Self {
        let count = |counter: &Counter| counter.get() as f64;
        Self {
            size: size as f64,
            peak: usage.peak as f64,
            disorder: (usage.disturbances as f64 / usage.peak.max(1) as f64).min(1.0),
            gets: count(&usage.gets),
            checks: count(&usage.checks),
            edits: (usage.adds + usage.removes) as f64,
            shifted: usage.shifted as f64,
            passes: count(&usage.passes),
            strides: count(&usage.strides),
            broken_words: count(&usage.broken_words),
            run_matches: count(&usage.run_matches),
            loose_matches: count(&usage.loose_matches),
            run_visits: count(&usage.run_visits),
            loose_visits: count(&usage.loose_visits),
            joined: count(&usage.joined),
            skipped: count(&usage.skipped),
            sought: count(&usage.sought),
            found: count(&usage.found),
            excluding_words: count(&usage.excluding_words),
            excluded: count(&usage.excluded),
            copied_words: count(&usage.copied_words),
            copied: count(&usage.copied),
        }
    }
}
