//! Finding what must be destroyed before an entity.

use super::Tables;
use crate::declare::{Declared, OnDestroy};

impl<R: Declared> Tables<R> {
    /// The numbers of the `Cascade` relations.
    #[inline(always)]
    pub(super) fn cascades() -> impl Iterator<Item = usize> {
        (0..R::DECLARATION.relations.len()).filter(|&number| R::DECLARATION.relations[number] == OnDestroy::Cascade)
    }

    /// Follows first sources down from `at`, and returns the last one with its target. `None` if `root` has none left.
    ///
    /// There is no stack, so each entity on the way keeps only the link that leads back. That also breaks any cycle that
    /// two relations form together.
    #[inline(always)]
    pub fn deepest_source(&mut self, root: usize, mut at: usize) -> Option<(usize, usize)> {
        let tables = self.all_mut();
        while let Some(followed) = Self::cascades().find(|&number| tables[number].targeted.contains(at)) {
            let source = tables[followed].forest().first(at)?;
            if source == root {
                tables[followed].cut(root);
            } else {
                Self::cascades().filter(|&other| other != followed).for_each(|other| _ = tables[other].cut(source));
                at = source;
            }
        }
        if at == root {
            return None;
        }
        Some((at, Self::cascades().find_map(|number| tables[number].forest().target(at))?))
    }
}
