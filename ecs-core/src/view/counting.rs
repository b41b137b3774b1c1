//! Telling the advisor what a view is about to do.

use super::fold::has_long_runs;
use super::join::STRIDE;
use super::{Scope, View};
use crate::base::entity::Entity;
use crate::base::mask::{BITS, Word, bit, ones};
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::query::{Filter, Query};
use crate::state::{Census, Pass};

/// What a pass finds of one kind, in the words where other entities break up its matches.
#[derive(Clone, Copy, Default)]
struct Sighting {
    seen: u32,
    matched: u32,
}

impl Sighting {
    /// The matches that would lie in long runs if the kind had pages of its own.
    fn sortable(self) -> usize {
        if self.matched >= 16 && self.seen - self.matched <= self.matched / 16 { self.matched as usize } else { 0 }
    }
}

/// Tallies the matches that `next_word` finds. Under `Lowest`, `kinds` are the live entities and the hash of each one's kind.
fn census(next_word: &dyn Fn(usize) -> Option<(usize, Word)>, kinds: Option<(&[Word], &[u8])>) -> Census {
    let (mut census, mut from, mut sightings) = (Census::default(), 0, None);
    while let Some((word, bits)) = next_word(from) {
        census.tally(bits);
        if let Some((alive, hashes)) = kinds
            && alive[word] != bits
            && !has_long_runs(bits)
        {
            let sightings = sightings.get_or_insert([Sighting::default(); 256]);
            for index in ones(word, alive[word]) {
                let kind = &mut sightings[usize::from(hashes[index])];
                (kind.seen, kind.matched) = (kind.seen + 1, kind.matched + u32::from(bits & bit(index) != 0));
            }
        }
        from = (word + 1) * BITS;
    }
    census.sortable_matches = sightings.iter().flatten().map(|kind| kind.sortable()).sum();
    census
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    const ACCESS: &'static Access = &Q::ACCESS.filtered(&F::ACCESS);

    #[inline(never)]
    pub(super) fn count_pass(&self, pass: Pass) {
        let entities = self.structure().0;
        let kinds = (!R::Layout::BY_KIND).then_some((entities.parts().1.words(), &*entities.kind_hashes));
        let mut census = census(&|from| self.next_word(from), kinds);
        // Under `ByKind` a pass skips empty words by their summary.
        census.strides = entities.words().div_ceil(if R::Layout::BY_KIND { BITS } else { STRIDE });
        census.count_pass(self.usages(), Self::ACCESS, pass, entities.words(), entities.len());
    }

    #[inline(never)]
    pub(super) fn count_lookup(&self, entity: Entity) {
        if let Some(index) = self.structure().0.index_of(entity) {
            Census::count_lookup(self.usages(), Self::ACCESS, self.state_at(index).is_some());
        }
    }
}
