//! Telling the advisor what a view is about to do.

use super::{Scope, View};
use crate::base::entity::Entity;
use crate::base::mask::BITS;
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::query::{Filter, Query};
use crate::state::{Census, Pass};

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    const ACCESS: &'static Access = &Q::ACCESS.filtered(&F::ACCESS);

    #[inline(never)]
    pub(super) fn count_pass(&self, pass: Pass) {
        let (mut census, mut from, entities) = (Census::default(), 0, self.structure().0);
        while let Some((word, bits)) = self.next_word(from) {
            census.tally(bits);
            from = (word + 1) * BITS;
        }
        census.count_pass(self.usages(), Self::ACCESS, pass, entities.words(), entities.len());
    }

    #[inline(never)]
    pub(super) fn count_lookup(&self, entity: Entity) {
        if let Some(index) = self.structure().0.index_of(entity) {
            Census::count_lookup(self.usages(), Self::ACCESS, self.state_at(index).is_some());
        }
    }
}
