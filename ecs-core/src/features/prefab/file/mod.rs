//! A file of prefabs: read as entries, then checked, and only then built.

mod reading;
mod resolving;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display};
use core::ops::Index;

use serde::de::{Deserialize, Deserializer, Error};

use super::Prefab;
use crate::declare::Declared;
use crate::features::blueprint::Draft;
use crate::features::save::{Loading, Nesting, SerdeWalk, list};

/// The most entities on a path down a prefab.
const MOST_LEVELS: usize = 64;

/// Prefabs by name, as a file defines them. Each is a blueprint's map with two more keys: `extends` takes another's
/// components and children, and `children` lists more.
///
/// ```
/// # use ecs_registry::prelude::*;
/// use ecs_registry::Prefabs;
///
/// registry! { struct World { capacity: 8, components: { Health = u32: Dense, Name = String: Packed } } }
///
/// let prefabs: Prefabs<World> = serde_json::from_str(r#"{
///     "vehicle": { "Health": 10, "Name": "vehicle" },
///     "tank": { "extends": "vehicle", "Name": "tank", "children": [{ "Name": "turret" }] }
/// }"#)?;
/// let tank = prefabs.get("tank").unwrap();
/// assert_eq!((tank.blueprint().get(), tank.entity_count()), (Some(&10_u32), 2));
/// # Ok::<(), serde_json::Error>(())
/// ```
///
/// It is only ever read, so in a registry that is saved, a resource that holds one is `#[transient]`.
pub struct Prefabs<R: Declared>(BTreeMap<String, Prefab<R>>);

impl<R: Declared> Prefabs<R> {
    /// The prefab of this name. Indexing gives it too, or panics and lists the names.
    pub fn get(&self, name: &str) -> Option<&Prefab<R>> {
        self.0.get(name)
    }

    /// Each name with its prefab, in the order of the names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Prefab<R>)> + Clone {
        self.0.iter().map(|(name, prefab)| (name.as_str(), prefab))
    }
}

impl<R: Declared> Index<&str> for Prefabs<R> {
    type Output = Prefab<R>;

    #[track_caller]
    fn index(&self, name: &str) -> &Prefab<R> {
        let Some(prefab) = self.get(name) else { panic!("{}", unknown(name, &self.0)) };
        prefab
    }
}

impl<'de, R: SerdeWalk<Loading<false>>> Deserialize<'de> for Prefabs<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let _level = Nesting::enter().map_err(Error::custom)?;
        let mut file = File { outline: Outline::default(), drafts: Vec::new() };
        deserializer.deserialize_map(&mut file)?;
        file.build().map(Self).map_err(Error::custom)
    }
}

/// No prefabs.
impl<R: Declared> Default for Prefabs<R> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<R: Declared> Clone for Prefabs<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R: Declared> PartialEq for Prefabs<R>
where
    Prefab<R>: PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<R: Declared> Debug for Prefabs<R>
where
    Prefab<R>: Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

struct File<R: Declared> {
    outline: Outline,
    /// The components of each entry.
    drafts: Vec<Draft<R>>,
}

/// A file without its components.
#[derive(Default)]
struct Outline {
    /// Each map of the file, a prefab's own and then its children's.
    entries: Vec<Entry>,
    /// The entry of each prefab.
    names: BTreeMap<String, usize>,
}

#[derive(Default)]
struct Entry {
    extends: Option<String>,
    children: Option<Vec<usize>>,
}

fn unknown<T>(name: &str, known: &BTreeMap<String, T>) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "there is no prefab `{}`; the prefabs are ", name.escape_debug())?;
        list(f, known.keys().map(String::as_str))
    })
}
