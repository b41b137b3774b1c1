use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::ops::Index;

use ecs_value::prefabs::unknown;

use super::Prefab;
use super::origin::Origin;
use crate::declare::Declared;

/// Prefabs by name. `ecs_files::PrefabFiles` fills a resource of this type from files, and `Deserialize` reads one
/// text. Each prefab is a blueprint's map, which may also have `extends`, `children` and `without`.
///
/// ```
/// # use ecs_registry::prelude::*;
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
pub struct Prefabs<R: Declared> {
    /// In the order of their names, as is the next.
    pub(super) all: Vec<NamedPrefab<R>>,
    /// The last version of each that a reload took away. If it comes back, its entities are compared with that.
    pub(super) retired: Vec<NamedPrefab<R>>,
}

/// A prefab of the resource.
pub struct NamedPrefab<R: Declared> {
    pub(super) name: String,
    pub(super) prefab: Prefab<R>,
    /// One for each node, if the registry declares `FromPrefab`.
    pub(super) origins: Vec<Origin>,
}

impl<R: Declared> Prefabs<R> {
    /// The prefab of this name. Indexing gives it too, or panics and lists the names.
    pub fn get(&self, name: &str) -> Option<&Prefab<R>> {
        Some(&self.all[self.position(name)?].prefab)
    }

    /// Each name with its prefab, in the order of the names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Prefab<R>)> + Clone {
        self.all.iter().map(|named| (named.name.as_str(), &named.prefab))
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        position(&self.all, name)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.iter().map(|(name, _)| name)
    }
}

pub fn position<R: Declared>(list: &[NamedPrefab<R>], name: &str) -> Option<usize> {
    list.binary_search_by(|named| named.name.as_str().cmp(name)).ok()
}

impl<R: Declared> Index<&str> for Prefabs<R> {
    type Output = Prefab<R>;

    #[track_caller]
    fn index(&self, name: &str) -> &Prefab<R> {
        let Some(prefab) = self.get(name) else { panic!("{}", unknown(name, self.names())) };
        prefab
    }
}

/// No prefabs.
impl<R: Declared> Default for Prefabs<R> {
    fn default() -> Self {
        Self { all: Vec::new(), retired: Vec::new() }
    }
}

impl<R: Declared> Clone for Prefabs<R> {
    fn clone(&self) -> Self {
        let clone = |NamedPrefab { name, prefab, origins }: &NamedPrefab<R>| NamedPrefab {
            name: name.clone(),
            prefab: prefab.clone(),
            origins: origins.clone(),
        };
        Self { all: self.all.iter().map(clone).collect(), retired: self.retired.iter().map(clone).collect() }
    }
}

impl<R: Declared> PartialEq for Prefabs<R>
where
    Prefab<R>: PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<R: Declared> Debug for Prefabs<R>
where
    Prefab<R>: Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
