//! What makes the checksums of two registries differ.
//!
//! Each registry becomes an `Outline`, which has no type parameter, so the comparison is compiled once and the two may
//! be of different types.

mod comparing;
mod outline;
mod text;

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, slice};

pub use ecs_core::tools::Comparable;
use outline::Outline;

use crate::Entity;

/// Lists what makes two checksums differ: it is empty when they are equal. Each side is a registry or a
/// [`Snapshot`](crate::Snapshot), and they need not have one type.
///
/// Resources come first, by name; then the entities in ascending index, each with its parts by name. Like
/// [`checksum`](crate::Registry::checksum), it panics if a value's own `Serialize` fails.
///
/// ```
/// # use ecs_registry::prelude::*;
/// registry! { struct World { capacity: 8, components: { Health = u32: Dense } } }
///
/// let mut world = World::new();
/// let hero = world.spawn((10_u32,));
/// let before = world.snapshot();
/// world.add(hero, 7_u32);
/// assert_eq!(ecs_registry::differences(&before, &world).to_string(), "0v1 Health: 10 != 7");
/// ```
pub fn differences(left: &impl Comparable, right: &impl Comparable) -> Differences {
    Differences::first(usize::MAX, left, right)
}

/// [`differences`] among some entities or names. What is left out does not count towards `most`.
///
/// ```
/// # use ecs_registry::prelude::*;
/// use ecs_registry::Comparison;
/// registry! { struct World { capacity: 8, components: { Health = u32: Dense, Mass = f32: Dense } } }
///
/// let mut world = World::new();
/// let before = world.snapshot();
/// world.spawn((1.5_f32,));
/// world.spawn((10_u32, 2.5_f32));
/// let health = Comparison { most: 1, names: &|name| name == "Health", ..Comparison::default() };
/// assert_eq!(health.of(&before, &world).to_string(), "1v1: nothing != {Health: 10}");
/// ```
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    /// It stops after this many. By default it does not.
    pub most: usize,
    /// A value is cut to this many bytes, by default 240.
    pub longest: usize,
    /// Which entities to look at; `None` stands for the resources.
    pub entities: &'a dyn Fn(Option<Entity>) -> bool,
    /// Which [names](Difference::name) to look at. An entity that only one side has is listed if it has one of them.
    pub names: &'a dyn Fn(&str) -> bool,
}

impl Default for Comparison<'_> {
    fn default() -> Self {
        Self { most: usize::MAX, longest: 240, entities: &|_| true, names: &|_| true }
    }
}

impl Comparison<'_> {
    /// Compares two registries or snapshots.
    pub fn of(&self, left: &impl Comparable, right: &impl Comparable) -> Differences {
        self.compare([Outline::of(left.compared_state()), Outline::of(right.compared_state())])
    }
}

impl fmt::Debug for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("most", &self.most).field("longest", &self.longest).finish_non_exhaustive()
    }
}

/// The result of [`differences`]. It prints as a line for each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Differences {
    found: Vec<Difference>,
    complete: bool,
}

impl Differences {
    /// Like [`differences`], but it stops after the first `most`.
    pub fn first(most: usize, left: &impl Comparable, right: &impl Comparable) -> Self {
        Comparison { most, ..Comparison::default() }.of(left, right)
    }

    /// How many are listed.
    pub fn len(&self) -> usize {
        self.found.len()
    }

    /// Whether none is listed.
    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// False if [`first`](Self::first) left some out.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Each one, in order.
    pub fn iter(&self) -> slice::Iter<'_, Difference> {
        self.found.iter()
    }
}

impl<'a> IntoIterator for &'a Differences {
    type Item = &'a Difference;
    type IntoIter = slice::Iter<'a, Difference>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Differences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for difference in self {
            write!(f, "{separator}{difference}")?;
            separator = "\n";
        }
        if self.complete { Ok(()) } else { write!(f, "{separator}and more") }
    }
}

/// One thing that two registries disagree on. Two long values are cut to the part where they begin to differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The entity, or `None` for a resource.
    pub entity: Option<Entity>,
    /// The name of a component, resource or relation; `enabled`; `tags`; or `order of` and a relation, for a target's
    /// sources. It is empty for an entity that only one side has.
    pub name: String,
    /// The value on the left, or `None` if that has none.
    pub left: Option<String>,
    /// The same on the right.
    pub right: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.entity {
            Some(entity) if self.name.is_empty() => write!(f, "{entity}")?,
            Some(entity) => write!(f, "{entity} {}", self.name)?,
            None => write!(f, "resource {}", self.name)?,
        }
        let [left, right] = [&self.left, &self.right].map(|side| side.as_deref().unwrap_or("nothing"));
        write!(f, ": {left} != {right}")
    }
}
