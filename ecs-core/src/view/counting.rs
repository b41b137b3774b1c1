//! Telling the advisor what a view is about to do.

use super::{Scope, View};
use crate::base::entity::Entity;
use crate::base::mask::BITS;
use crate::declare::access::Access;
use crate::declare::{Declared, Usage};
use crate::query::{Filter, Query};
use crate::state::{Census, Pass};

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    const ACCESS: &'static Access = &Q::ACCESS.filtered(&F::ACCESS);

    fn usages(&self) -> &[Usage] {
        // SAFETY: the core is live, and while a view lives only the atomic counters are written.
        unsafe { &(*self.core).usages }
    }

    #[inline(never)]
    pub(super) fn count_pass(&self, pass: Pass) {
        let (mut join, mut census, mut from) = (self.join(), Census::default(), 0);
        // SAFETY: the view is borrowed, and the pass moves up.
        while let Some((word, bits)) = unsafe { join.next_word(from) } {
            census.tally(bits);
            from = (word + 1) * BITS;
        }
        // SAFETY: nothing writes the allocator while a view lives.
        let entities = unsafe { &(*self.core).entities };
        census.count_pass(self.usages(), Self::ACCESS, pass, entities.words(), entities.len());
    }

    #[inline(never)]
    pub(super) fn count_lookup(&self, entity: Entity) {
        // SAFETY: nothing writes the allocator while a view lives.
        if let Some(index) = unsafe { (*self.core).entities.index_of(entity) } {
            // SAFETY: the view is borrowed, and the entity is alive.
            Census::count_lookup(self.usages(), Self::ACCESS, unsafe { self.join().holds(index) });
        }
    }
}
