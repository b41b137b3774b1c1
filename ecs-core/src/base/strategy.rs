//! A strategy as data, for messages and statistics.

use core::fmt;

/// A strategy without its `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Variety {
    Dense,
    Sparse,
    Empty,
    #[cfg(feature = "alloc")]
    Unordered,
    Packed,
    Split,
}

/// A strategy as a value. It prints as it is declared, such as `Tracked<Sparse<4>>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StrategyName {
    #[doc(hidden)]
    pub kind: Variety,
    /// The `N` of `Sparse<N>` and `Packed<N>`.
    #[doc(hidden)]
    pub limit: Option<usize>,
    #[doc(hidden)]
    pub tracked: bool,
}

impl StrategyName {
    pub(crate) const fn new(kind: Variety, limit: Option<usize>) -> Self {
        Self { kind, limit, tracked: false }
    }
}

impl fmt::Display for StrategyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.tracked, self.limit) {
            (true, _) => write!(f, "Tracked<{}>", Self { tracked: false, ..*self }),
            (false, Some(limit)) => write!(f, "{:?}<{limit}>", self.kind),
            (false, None) => write!(f, "{:?}", self.kind),
        }
    }
}

impl fmt::Debug for StrategyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The most values that a strategy holds in a registry of this capacity.
pub const fn slots(strategy: StrategyName, capacity: usize) -> usize {
    match strategy.limit {
        Some(limit) if limit < capacity => limit,
        _ => capacity,
    }
}

/// The values that a strategy has room for. `Split` pads its arrays to an odd number of cache lines or so, or the pieces of
/// one value would compete for one set of the cache. Small arrays lie too close together for that.
pub const fn reserved_slots(strategy: StrategyName, capacity: usize) -> usize {
    match strategy.kind {
        Variety::Split if capacity >= 512 => capacity.next_multiple_of(64) | 64,
        _ => slots(strategy, capacity),
    }
}
