use core::cell::Cell;

use super::PrefabError;
use super::entries::Mark;

/// What the prefabs may still take. A few lines can describe a billion entities, or a thousand copies of a long text.
pub struct Budget {
    bytes: Cell<usize>,
    entities: Cell<usize>,
}

impl Budget {
    pub fn new(written: usize) -> Self {
        Self { bytes: written.saturating_mul(16).saturating_add(64 << 20).into(), entities: (1 << 20).into() }
    }

    pub fn spend(&self, entities: usize, bytes: usize, mark: Mark) -> Result<(), PrefabError> {
        let take = |left: &Cell<usize>, amount| left.get().checked_sub(amount).map(|rest| left.set(rest));
        take(&self.entities, entities).and(take(&self.bytes, bytes)).ok_or_else(|| {
            mark.error("the file has more than 1,048,576 entities, or inherits more than 64 MiB; make fewer copies")
        })
    }
}
