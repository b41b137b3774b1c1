//! Why a call failed.

use core::fmt;

use crate::base::entity::Entity;
#[cfg(all(feature = "alloc", feature = "serde"))]
use crate::base::short_name::ShortName;
use crate::base::strategy::{StrategyName, Variety};

/// Why a `try_` call failed. The plain call panics with the same text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The handle names no live entity.
    #[non_exhaustive]
    Dead {
        /// The handle.
        entity: Entity,
    },
    /// No entity slot is free.
    #[non_exhaustive]
    RegistryFull {
        /// The registry's name.
        registry: &'static str,
        /// Its declared capacity.
        capacity: usize,
    },
    /// A `Sparse<N>` or `Packed<N>` storage already holds `N` values.
    #[non_exhaustive]
    StorageFull {
        /// The component's name.
        component: &'static str,
        /// Its strategy.
        strategy: StrategyName,
        /// The most values that it holds.
        limit: usize,
    },
    /// An event queue already holds its declared number of events.
    #[non_exhaustive]
    EventsFull {
        /// The event's name.
        event: &'static str,
        /// The most that the queue holds.
        limit: usize,
        /// The reader that its oldest events wait for, if they are from an earlier turn.
        holder: Option<Holder>,
    },
    /// The queue of deferred commands has no room for this one.
    #[non_exhaustive]
    CommandsFull {
        /// The queue's declared size.
        bytes: usize,
    },
    /// The link would make an entity its own ancestor, in a relation that is not `Loose`.
    #[non_exhaustive]
    Cycle {
        /// The relation's name.
        relation: &'static str,
        /// The entity that was to be linked.
        source: Entity,
        /// Its would-be target: itself, or an entity under it.
        target: Entity,
    },
    /// The sibling given to `link_before` has no target.
    #[non_exhaustive]
    Unlinked {
        /// The relation's name.
        relation: &'static str,
        /// The sibling.
        entity: Entity,
    },
    /// The resource `Prefabs` has none of this name.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    #[non_exhaustive]
    UnknownPrefab {
        #[doc(hidden)]
        name: ShortName,
        /// Empty if none is near.
        #[doc(hidden)]
        nearest: ShortName,
    },
}

/// A system that has yet to read some events. It prints as its name and that of its schedule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Holder {
    system: &'static str,
    /// The start of the name, so that an error needs no allocation.
    schedule: [u8; 30],
    len: u8,
    is_cut: bool,
}

impl Holder {
    #[cfg(feature = "alloc")]
    pub(crate) fn new(system: &'static str, name: &str) -> Self {
        let mut schedule = [0; _];
        let len = name.floor_char_boundary(size_of_val(&schedule));
        schedule[..len].copy_from_slice(&name.as_bytes()[..len]);
        Self { system, schedule, len: len as u8, is_cut: len < name.len() }
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let schedule = str::from_utf8(&self.schedule[..self.len.into()]).unwrap_or_default();
        match self.system {
            // It was loaded, and its schedule has not run since.
            "" => f.write_str("a system")?,
            system => write!(f, "`{system}`")?,
        }
        write!(f, " in the schedule `{schedule}{}`", if self.is_cut { "..." } else { "" })
    }
}

impl fmt::Debug for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error {
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn panic(self) -> ! {
        panic!("{self}")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dead { entity } => {
                write!(f, "entity {entity} is dead; check it with `contains`, or use the `try_` form of this call")
            }
            Self::RegistryFull { registry, capacity } => {
                write!(f, "`{registry}` is full: its capacity is {capacity} entities; raise `capacity` or destroy some")
            }
            Self::StorageFull { component, strategy, limit } => {
                let strategy = StrategyName { tracked: false, ..strategy };
                let larger = if strategy.kind == Variety::Packed { "Packed with no N" } else { "Packed" };
                write!(f, "`{component}` is full: {strategy} holds {limit}; raise N or use {larger}")
            }
            Self::EventsFull { event, limit, holder: Some(holder) } => write!(
                f,
                "`{event}` is full: its queue holds {limit}, and {holder} has yet to read the oldest; raise its size in \
                 `events`, run that system more often, or call `forget_schedule` if the schedule no longer runs"
            ),
            Self::EventsFull { event, limit, holder: None } => write!(
                f,
                "`{event}` is full: its queue holds {limit}; raise its size in `events`, or release events with `end_frame`"
            ),
            Self::CommandsFull { bytes } => {
                write!(f, "the command queue is full: it holds {bytes} bytes; raise `commands` in the declaration")
            }
            Self::Cycle { relation, source, target } => write!(
                f,
                "linking {source} to {target} would make a cycle in `{relation}`; unlink the target first, or declare the relation `Loose`"
            ),
            Self::Unlinked { relation, entity } => {
                write!(f, "{entity} has no target in `{relation}`, so nothing can be linked before it; use `link`")
            }
            #[cfg(all(feature = "alloc", feature = "serde"))]
            Self::UnknownPrefab { name, nearest } if nearest.is_empty() => {
                write!(f, "there is no prefab `{name}` in the resource `Prefabs`; load the file that defines it")
            }
            #[cfg(all(feature = "alloc", feature = "serde"))]
            Self::UnknownPrefab { name, nearest } => {
                write!(f, "there is no prefab `{name}`; did you mean `{nearest}`?")
            }
        }
    }
}

impl core::error::Error for Error {}

/// A value that a `try_` call could not store, handed back with the reason.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// let Rejected { value, error } = world.try_add(Entity::DANGLING, Ammo(5)).unwrap_err();
/// assert_eq!(value, Ammo(5));
/// assert!(matches!(error, Error::Dead { .. }));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rejected<T> {
    /// What the call was given.
    pub value: T,
    /// Why it was not stored.
    pub error: Error,
}

impl<T> From<Rejected<T>> for Error {
    fn from(rejected: Rejected<T>) -> Self {
        rejected.error
    }
}

/// Leaves the value out, so that `unwrap` works for any component.
impl<T> fmt::Debug for Rejected<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rejected").field("error", &self.error).finish_non_exhaustive()
    }
}

impl<T> fmt::Display for Rejected<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<T> core::error::Error for Rejected<T> {}

/// Turns the result of a `try_` call into that of its plain twin.
#[inline(always)]
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, impl Into<Error>>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => error.into().panic(),
    }
}
