//! Texts of prefabs: read as entries, merged into shapes, and only then built.

mod building;
mod entries;
mod error;
mod merging;
mod ordering;
mod reading;
mod references;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt::{self, Debug};

use ecs_value::Replay;
use serde::de::{Deserialize, Deserializer, Error};

use self::building::Builder;
use self::entries::{Mark, Outline};
pub use self::error::PrefabError;
use self::merging::{Budget, Merger};
use self::reading::Text;
use super::Prefabs;
use crate::declare::Declared;
use crate::features::blueprint::{Blueprint, replay_component};
use crate::features::save::{Loading, Nesting, SerdeWalk};

/// The most entities on a path down a prefab.
const MOST_LEVELS: usize = 64;

/// Reads several texts into one [`Prefabs`], in formats of your own. For TOML, JSON and RON files, use
/// `ecs_files::PrefabFiles`.
///
/// ```
/// # use ecs_registry::prelude::*;
/// use ecs_registry::PrefabReader;
/// use serde_json::json;
///
/// registry! { struct World { capacity: 8, components: { Health = u32: Dense, Speed = f32: Dense } } }
///
/// let mut reader = PrefabReader::<World>::new();
/// reader.read(json!({ "tank": { "Health": 60, "Speed": 2 } }))?;
/// reader.read(json!({ "tank": { "Health": 90 } }))?;
/// assert_eq!(reader.build()?["tank"].blueprint(), &Blueprint::new().with(90_u32).with(2_f32));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PrefabReader<R: Declared> {
    outline: Outline,
    texts: usize,
    pub(super) replay: ReplayFn<R>,
}

/// Gives a blueprint the component with an id.
pub type ReplayFn<R> = fn(&mut Blueprint<R>, usize, Replay<'_>) -> Result<(), ecs_value::Error>;

/// The bound that generic code needs to read prefabs: each component is `Deserialize` or `#[transient]`.
pub trait ReadsPrefabs: SerdeWalk<Loading<false>> {}

impl<R: SerdeWalk<Loading<false>>> ReadsPrefabs for R {}

impl<R: ReadsPrefabs> PrefabReader<R> {
    /// A reader that has read nothing.
    #[must_use]
    pub fn new() -> Self {
        Self { outline: Outline::default(), texts: 0, replay: replay_component }
    }

    /// Reads a map from name to prefab. A name that an earlier text has is a patch for that prefab. After an error,
    /// start with a new reader.
    pub fn read<'de, D: Deserializer<'de>>(&mut self, text: D) -> Result<(), D::Error> {
        self.texts += 1;
        self.read_until(text, self.texts - 1, None)
    }

    /// Reads again the text that an error is [about](PrefabError::text), and fails at its cause. So the format itself
    /// says which line that is.
    pub fn locate<'de, D: Deserializer<'de>>(error: &PrefabError, text: D) -> Option<D::Error> {
        Self::new().read_until(text, error.text(), Some(error)).err()
    }

    fn read_until<'de, D>(&mut self, from: D, text: usize, error: Option<&PrefabError>) -> Result<(), D::Error>
    where
        D: Deserializer<'de>,
    {
        let _level = Nesting::enter().map_err(Error::custom)?;
        from.deserialize_map(Text::<R>::new(&mut self.outline, Mark { text, key: 0 }, error))
    }
}

impl<R: Declared> PrefabReader<R> {
    /// Whether it has read a prefab of this name.
    pub fn contains(&self, name: &str) -> bool {
        self.outline.names.contains_key(name)
    }

    /// Merges what has been read, and makes the prefabs.
    pub fn build(&self) -> Result<Prefabs<R>, PrefabError> {
        let _level = Nesting::enter();
        let budget = Budget::new(self.outline.bytes);
        let check = |id, replay: Replay<'_>| references::check(self.replay, id, replay);
        let components = &R::DECLARATION.items[R::DECLARATION.components()];
        let mut merger =
            Merger { outline: &self.outline, components, check: &check, budget: &budget, shapes: BTreeMap::new() };
        let mut built = Vec::new();
        for name in self.outline.order()? {
            let build = merger.merge(name).and_then(|shape| {
                let mark = self.outline.mark_of(name);
                Builder { name, mark, replay: self.replay, budget: &budget }.build(&shape)
            });
            built.push(build.map_err(|error| error.in_prefab(name))?);
        }
        built.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(Prefabs { all: built, retired: Vec::new() })
    }

    /// An error about a prefab that has been read.
    pub(super) fn error(&self, name: &str, cause: impl fmt::Display) -> PrefabError {
        self.outline.mark_of(name).error(cause).in_prefab(name)
    }
}

impl<R: ReadsPrefabs> Default for PrefabReader<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Declared> Debug for PrefabReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.outline.names.keys()).finish()
    }
}

impl<'de, R: SerdeWalk<Loading<false>>> Deserialize<'de> for Prefabs<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = PrefabReader::new();
        reader.read(deserializer)?;
        reader.build().map_err(Error::custom)
    }
}
