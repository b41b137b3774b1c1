//! Destroying some of a query's matches.

use super::View;
use crate::base::mask::{BITS, ones};
use crate::declare::Declared;
use crate::query::Query;
use crate::state::Core;

/// Destroys each match for which `keep` is false. Destroying moves values, so no view is kept across it.
#[inline]
pub fn retain<R: Declared, Q: Query<R>>(core: &mut Core<R>, mut keep: impl FnMut(Q::Item<'_>) -> bool) {
    profile!(View::<R, Q, (), _>::exclusive(core).count_pass(crate::state::Pass::Lend));
    let mut from = 0;
    while let Some((word, bits)) = View::<R, Q, (), _>::exclusive(core).next_word(from) {
        from = (word + 1) * BITS;
        for index in ones(word, bits) {
            // Through a relation, an earlier destruction may have ended or unlinked this entity.
            if View::<R, Q, (), _>::exclusive(core).into_item_at(index).is_some_and(|item| !keep(item)) {
                core.destroy_at(index);
            }
        }
    }
}
