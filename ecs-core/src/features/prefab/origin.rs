//! Which node of which prefab an entity came from.

use alloc::borrow::Cow;
#[cfg(not(target_has_atomic = "ptr"))]
use alloc::boxed::Box as Shared;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc as Shared;
use core::any::{Any, TypeId};
use core::fmt::{self, Debug};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::declare::Declared;
use crate::features::blueprint::Blueprint;
use crate::state::Signature;

/// A component that says which prefab an entity came from. If the registry declares it, `spawn_named` gives one to the
/// root and to each child, and a reload of the prefabs reaches those entities. Remove it to leave one as it is.
///
/// ```
/// # use ecs_registry::prelude::*;
/// struct ChildOf;
/// registry! {
///     struct World {
///         capacity: 8,
///         components: { FromPrefab: Dense },
///         resources: { #[transient] Kinds = Prefabs<World> },
///         relations: { ChildOf: Cascade },
///     }
/// }
///
/// let mut world = World::new();
/// *world.resource_mut::<Prefabs<World>>() = serde_json::from_str(r#"{ "tank": { "children": [{ "id": "turret" }] } }"#)?;
/// let tank = world.spawn_named::<ChildOf>("tank");
/// let turret = world.get::<FromPrefab>(world.sources::<ChildOf>(tank).next().unwrap()).unwrap();
/// assert_eq!((turret.name(), turret.child()), ("tank", Some("turret")));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FromPrefab {
    pub(super) origin: Origin,
    /// The name of the relation that it was spawned with.
    pub(super) relation: Cow<'static, str>,
}

/// A prefab's name and a path in it, which is empty for the root. Spawning clones it with no allocation.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(Shared<(String, String)>);

impl Origin {
    /// The node at a path.
    pub fn new(name: String, path: String) -> Self {
        Self(Shared::new((name, path)))
    }

    /// Its prefab's.
    pub fn name(&self) -> &str {
        &self.0.0
    }

    /// The ids that lead down to it.
    pub fn path(&self) -> &str {
        &self.0.1
    }
}

impl FromPrefab {
    /// The name of the prefab that was spawned.
    pub fn name(&self) -> &str {
        self.origin.name()
    }

    /// The ids that lead down to this entity, as in `turret/barrel`, or `None` for the root. A child with no id counts
    /// as `#0`, `#1` and so on.
    pub fn child(&self) -> Option<&str> {
        Some(self.origin.path()).filter(|path| !path.is_empty())
    }

    #[inline]
    pub(super) fn new<R: Declared>(origin: Origin, relation: usize) -> Self {
        Self { origin, relation: R::DECLARATION.items[R::DECLARATION.first_relation() + relation].name.into() }
    }

    /// This component, if the registry declares it.
    #[inline]
    pub(super) fn signature<R: Declared>() -> Signature<R> {
        let found = &mut { Signature::EMPTY };
        each_component!(
            #[inline]
            |found: &mut Signature<R>| found.set::<T>(TypeId::of::<T>() == TypeId::of::<FromPrefab>())
        );
        *found
    }

    #[inline]
    pub(super) fn add_to<R: Declared>(self, values: &mut Blueprint<R>) {
        let own = &mut Some(self);
        each_component!(
            #[inline]
            |own: &mut Option<FromPrefab>, values: &mut Blueprint<R>| {
                if let Some(value) = (own as &mut dyn Any).downcast_mut().and_then(Option::<T>::take) {
                    values.replace(value);
                }
            }
        );
    }

    fn fields(&self) -> Fields<&str> {
        Fields { name: self.name(), child: self.origin.path(), relation: &self.relation }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "FromPrefab")]
struct Fields<Text> {
    name: Text,
    child: Text,
    relation: Text,
}

impl Debug for FromPrefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fields { name, child, relation } = self.fields();
        f.debug_struct("FromPrefab").field("name", &name).field("child", &child).field("relation", &relation).finish()
    }
}

impl Serialize for FromPrefab {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FromPrefab {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Fields { name, child, relation } = Fields::<String>::deserialize(deserializer)?;
        Ok(Self { origin: Origin::new(name, child), relation: relation.into() })
    }
}
