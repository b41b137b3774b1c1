//! Destroying some of a query's matches.

use super::View;
use crate::base::mask::{BITS, Spot, ones};
use crate::declare::Declared;
use crate::query::Query;
use crate::state::Core;

/// Destroys each match for which `keep` is false. Destroying moves values, so no view is kept across it.
#[inline]
pub fn retain<R: Declared, Q: Query<R>>(core: &mut Core<R>, mut keep: impl FnMut(Q::Item<'_>) -> bool) {
    profile!(View::<R, Q, (), _>::exclusive(core).count_pass(crate::state::Pass::Lend));
    let mut from = 0;
    // SAFETY: the view lasts for the call.
    while let Some((word, bits)) = unsafe { View::<R, Q, (), _>::exclusive(core).join().next_word(from) } {
        from = (word + 1) * BITS;
        for index in ones(word, bits) {
            // SAFETY: the entity still matches, as what was destroyed since did not touch it. Its item ends with the call.
            if !keep(unsafe { Q::item(View::<R, Q, (), _>::exclusive(core).join().query(), Spot::of(index)) }) {
                core.destroy_at(index);
                // Through a relation, that may have destroyed or unlinked the entities ahead.
                if !R::DECLARATION.relations.is_empty() {
                    from = index + 1;
                    break;
                }
            }
        }
    }
}
