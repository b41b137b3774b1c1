//! Texts of prefabs: read as entries, merged into shapes, and laid out for a registry to build.

mod budget;
mod entries;
mod error;
mod layout;
mod merging;
mod ordering;
mod reading;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::de::{Deserializer, Error};

use self::budget::Budget;
use self::entries::Mark;
pub use self::entries::Outline;
pub use self::error::{PrefabError, unknown};
pub use self::layout::Layout;
use self::merging::Merger;
use self::reading::Text;
use crate::components::{Named, Others};
use crate::{Replay, Value};

/// The most entities on a path down a prefab.
const MOST_LEVELS: usize = 64;

/// The components of a registry, by their ids.
pub trait Components {
    /// What each entity of a prefab takes, apart from what its values allocate.
    const ENTITY_BYTES: usize;
    /// Those that one map has named so far.
    type Keys;
    /// As a map starts.
    const NO_KEYS: Self::Keys;

    /// Looks a key up, and refuses one that a prefab cannot have. Inside a layer's map, `layer` is its name.
    fn find<E: Error>(keys: &mut Self::Keys, others: Others, layer: Option<&str>, key: &str) -> Result<Named, E>;

    /// Its full name.
    fn name(id: usize) -> &'static str;

    /// Reads a value, which may lack fields. `None` is a marker that is switched off.
    fn read<'de, D: Deserializer<'de>>(id: usize, from: D) -> Result<Option<Value>, D::Error>;

    /// Deserializes a value, and drops it.
    fn check(id: usize, from: Replay<'_>) -> Result<(), crate::Error>;
}

impl Outline {
    /// Reads one more text. It fails at the cause of the error that is `sought`, if that came from the same text.
    pub fn read<'de, C, D>(&mut self, from: D, sought: Option<&PrefabError>) -> Result<(), D::Error>
    where
        C: Components,
        D: Deserializer<'de>,
    {
        let text = sought.map_or(self.texts, PrefabError::text);
        self.texts += 1;
        from.deserialize_map(Text::<C>::new(self, Mark { text, key: 0 }, sought))
    }

    /// Merges each prefab and has it built, in no particular order.
    pub fn build<C: Components, T>(
        &self,
        build: fn(&str, &Layout<'_>) -> Result<T, PrefabError>,
    ) -> Result<Vec<T>, PrefabError> {
        let budget = &Budget::new(self.bytes);
        let mut merger = Merger { outline: self, name_of: C::name, check: C::check, budget, shapes: BTreeMap::new() };
        let one = |name| {
            let built = merger.merge(name).and_then(|shape| {
                build(name, &Layout::of(&shape, C::ENTITY_BYTES, C::name, budget, self.mark_of(name))?)
            });
            built.map_err(|error| error.perhaps_patching(name, self.earlier_than(name)).in_prefab(name))
        };
        self.order()?.into_iter().map(one).collect()
    }
}
