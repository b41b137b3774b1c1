//! The form of the cost model: time is a weighted sum of terms made from counts.
//!
//! `benches/strategies` includes this file to fit the weights, so it uses nothing else of the crate.

/// The component sizes that have weights of their own.
pub const SIZES: [usize; 4] = [0, 4, 64, 1024];

/// The number of [`Work::terms`].
pub const TERMS: usize = 28;

/// Values that fill this many bytes miss the nearer caches about half of the time.
const CACHE: f64 = 512.0 * 1024.0;

/// What was done with one component. A word is 64 neighbouring entities, which a view tests at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// The bytes of one value.
    pub size: f64,
    /// The most values held at once.
    pub peak: f64,
    /// From 0, if values were only ever added in ascending index, to 1 once edits have shuffled them all.
    pub disorder: f64,
    /// Lookups that gave a value.
    pub gets: f64,
    /// Lookups that only asked whether there is one, or found none.
    pub checks: f64,
    /// Values added or removed one at a time.
    pub edits: f64,
    /// The values that a sorted list would have moved for those edits.
    pub shifted: f64,
    /// Passes of views that require the component.
    pub passes: f64,
    /// Their steps over empty words: 64 words each under `ByKind`, and 8 under `Lowest`.
    pub strides: f64,
    /// The words of which some entities matched, but not all.
    pub broken_words: f64,
    /// Matches in words that matched whole.
    pub run_matches: f64,
    /// Matches in broken words.
    pub loose_matches: f64,
    /// Values lent in words that matched whole.
    pub run_visits: f64,
    /// Values lent in broken words.
    pub loose_visits: f64,
    /// Values of other components that were lent with the matches.
    pub joined: f64,
    /// Values that those passes left out.
    pub skipped: f64,
    /// Matches of views in which the component is optional.
    pub sought: f64,
    /// Those of them that had it.
    pub found: f64,
    /// The words covered by views that exclude the component.
    pub excluding_words: f64,
    /// The values that those views passed over.
    pub excluded: f64,
    /// The words that snapshots and clones covered.
    pub copied_words: f64,
    /// The values that they copied.
    pub copied: f64,
}

impl Work {
    /// What the weights multiply.
    pub fn terms(&self) -> [f64; TERMS] {
        let bytes = self.peak * (self.size + 4.0);
        let (uncached, depth) = (bytes / (bytes + CACHE), (self.peak + 1.0).log2());
        let visits = self.run_visits + self.loose_visits;
        [
            self.gets,
            self.gets * depth,
            self.gets * uncached,
            self.checks,
            self.checks * depth,
            self.edits,
            self.edits * depth,
            self.edits * uncached,
            self.shifted,
            self.passes,
            self.strides,
            self.broken_words,
            self.run_matches,
            self.loose_matches,
            self.run_visits,
            self.loose_visits,
            visits * uncached,
            visits * uncached * self.disorder,
            self.joined,
            self.skipped,
            self.sought,
            self.found,
            self.found * uncached,
            self.excluding_words,
            self.excluded,
            self.copied_words,
            self.copied,
            self.copied * uncached,
        ]
    }
}
