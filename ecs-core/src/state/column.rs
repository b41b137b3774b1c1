use crate::base::memory::Blank;
use crate::storage::Storage;
use crate::storage::tracking::Tracker;

/// All that a registry keeps for one component.
pub struct Column<S, K> {
    pub(crate) storage: S,
    pub(crate) tracker: K,
}

// SAFETY: it is zeroable when its fields are.
unsafe impl<S: Storage, K: Tracker> Blank for Column<S, K> {
    const ZEROABLE: bool = S::ZEROABLE && K::ZEROABLE;

    fn blank() -> Self {
        Self { storage: S::blank(), tracker: K::blank() }
    }
}
