//! Prefabs from texts. `ecs_value::prefabs` reads and merges them, and here they get the registry's types.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::marker::PhantomData;

use ecs_value::components::{Named, Others};
use ecs_value::prefabs::{Components, Layout, Outline, PrefabError};
use ecs_value::{Replay, Value};
use serde::de::{Deserialize, Deserializer, Error};

use super::handles::placeholder;
use super::origin::Origin;
use super::set::NamedPrefab;
use super::tree::Node;
use super::{FromPrefab, Prefab, Prefabs, references};
use crate::declare::Declared;
use crate::features::blueprint::{Blueprint, Keys, read_component};
use crate::features::save::{Loading, Nesting, SerdeWalk};
use crate::state::Signature;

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
    pub(super) outline: Outline,
    registry: PhantomData<fn() -> R>,
}

/// The bound that generic code needs to read prefabs: each component is `Deserialize` or `#[transient]`.
pub trait ReadsPrefabs: SerdeWalk<Loading<false>> {}

impl<R: SerdeWalk<Loading<false>>> ReadsPrefabs for R {}

impl<R: ReadsPrefabs> PrefabReader<R> {
    /// A reader that has read nothing.
    #[must_use]
    pub fn new() -> Self {
        Self { outline: Outline::default(), registry: PhantomData }
    }

    /// Reads a map from name to prefab. A name that an earlier text has is a patch for that prefab. After an error,
    /// start with a new reader.
    pub fn read<'de, D: Deserializer<'de>>(&mut self, text: D) -> Result<(), D::Error> {
        self.read_until(text, None)
    }

    /// Reads again the text that an error is [about](PrefabError::text), and fails at its cause. So the format itself
    /// says which line that is.
    pub fn locate<'de, D: Deserializer<'de>>(error: &PrefabError, text: D) -> Option<D::Error> {
        Self::new().read_until(text, Some(error)).err()
    }

    fn read_until<'de, D: Deserializer<'de>>(&mut self, text: D, error: Option<&PrefabError>) -> Result<(), D::Error> {
        let _level = Nesting::enter().map_err(Error::custom)?;
        self.outline.read::<ComponentsOf<R>, D>(text, error)
    }

    /// Merges what has been read, and makes the prefabs.
    pub fn build(&self) -> Result<Prefabs<R>, PrefabError> {
        let _level = Nesting::enter();
        let mut all = self.outline.build::<ComponentsOf<R>, _>(build)?;
        all.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(Prefabs { all, retired: Vec::new() })
    }
}

fn build<R: ReadsPrefabs>(name: &str, layout: &Layout<'_>) -> Result<NamedPrefab<R>, PrefabError> {
    let (mut nodes, mut below) = (VecDeque::with_capacity(layout.depths().len()), 0);
    for (position, depth) in layout.depths().enumerate() {
        let mut node = Node { blueprint: Blueprint::new(), climb: below - depth, has_handles: false };
        let find = |path: &str| Ok(placeholder(position, layout.find(position, path)?));
        layout.each_value(position, &mut |id, value| references::replay_value(&mut node, id, value, &find))?;
        nodes.push_back(node);
        below = depth + 1;
    }
    let is_declared = FromPrefab::signature::<R>() != Signature::EMPTY;
    let paths = if is_declared { layout.paths(3 * size_of::<String>() + name.len())? } else { Vec::new() };
    let origins = paths.into_iter().map(|path| Origin::new(name.into(), path)).collect();
    Ok(NamedPrefab { name: name.into(), prefab: Prefab { nodes, last_depth: below - 1 }, origins })
}

struct ComponentsOf<R>(PhantomData<R>);

impl<R: ReadsPrefabs> Components for ComponentsOf<R> {
    const ENTITY_BYTES: usize = size_of::<Node<R>>();
    type Keys = Keys<R>;
    const NO_KEYS: Keys<R> = Keys::NONE;

    fn find<E: Error>(keys: &mut Keys<R>, others: Others, layer: Option<&str>, key: &str) -> Result<Named, E> {
        match keys.add(others, layer, key)? {
            Named::Component(id) if FromPrefab::signature::<R>().contains_id(id) => {
                Err(E::custom("`FromPrefab` is filled in by `spawn_named`; remove it"))
            }
            named => Ok(named),
        }
    }

    fn name(id: usize) -> &'static str {
        R::DECLARATION.items[id].name
    }

    fn read<'de, D: Deserializer<'de>>(id: usize, from: D) -> Result<Option<Value>, D::Error> {
        read_component::<R, D>(id, &|replay| Self::check(id, replay), from)
    }

    fn check(id: usize, from: Replay<'_>) -> Result<(), ecs_value::Error> {
        references::check::<R>(id, from)
    }
}

impl<R: ReadsPrefabs> Default for PrefabReader<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Declared> Debug for PrefabReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.outline.names()).finish()
    }
}

impl<'de, R: SerdeWalk<Loading<false>>> Deserialize<'de> for Prefabs<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = PrefabReader::new();
        reader.read(deserializer)?;
        reader.build().map_err(Error::custom)
    }
}
