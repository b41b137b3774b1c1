use alloc::vec::Vec;

use serde::{Serialize, Serializer};

use super::handles::Handles;
use crate::declare::Declared;
use crate::features::tags::Tag;
use crate::state::Core;

/// Writes a map from tag to entities, for the tags that `key` accepts, in ascending order.
pub fn write_tags<'a, R: Declared, K: Serialize + Ord, S: Serializer>(
    core: &'a Core<R>,
    key: impl Fn(Tag<'a>) -> Option<K>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut entries: Vec<_> =
        core.tags().all().filter_map(|(tag, all)| Some((key(tag)?, Handles(&core.entities, all)))).collect();
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    serializer.collect_map(entries)
}
