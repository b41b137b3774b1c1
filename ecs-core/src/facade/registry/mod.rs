//! The `Registry` trait. A trait cannot span files, so each topic's methods come from a macro.

#![forbid(unsafe_code)]

mod blueprint;
mod column;
mod component;
mod entity;
mod frame;
#[cfg(feature = "serde")]
mod save;
mod snapshot;
#[cfg(feature = "alloc")]
mod tags;

use core::time::Duration;

use super::{ComponentRef, Restorable};
use crate::base::entity::{Entities, Entity};
use crate::base::error::{Error, Rejected, or_panic};
use crate::base::memory::Layout;
use crate::declare::validate::{assert_addressed, assert_whole};
use crate::declare::{ComponentOf, Declared, EventOf, ResourceOf};
use crate::features::blueprint::Blueprint;
use crate::features::inspect::{Stats, Values};
use crate::features::snapshot::Snapshot;
#[cfg(feature = "alloc")]
use crate::features::tags::{Tag, TaggedEntities};
use crate::query::{Query, ReadOnly};
use crate::state::{Bundle, Components, Signature, assert_bundle, core_mut, core_of};
use crate::system::{self, Events, EventsMut, System};
use crate::view::{self, FromRegistry, View};

/// What every struct declared with `registry!` can do.
///
/// A call that needs a live entity or room panics without them, and has a `try_` twin that returns the error instead.
/// A failed call changes nothing.
///
/// The struct has its own twins of the methods that take a query or a system, so that `cargo check` reports a clash.
/// Where those cannot see through a type parameter, call the trait's: `Registry::view_mut::<Q>(world)`.
#[doc(alias = "World")]
pub trait Registry: Declared {
    /// The most entities alive at once.
    const CAPACITY: usize = Self::Layout::CAPACITY;

    /// A registry with no entities, and its resources at their initial values.
    ///
    /// ```
    /// # use sample::*;
    /// let world = World::new();
    /// assert!(world.is_empty());
    /// ```
    fn new() -> Self;

    entity::entity_methods!();
    component::component_methods!();
    column::column_methods!();
    frame::frame_methods!();

    blueprint::blueprint_methods!();

    #[cfg(feature = "alloc")]
    tags::tag_methods!();

    snapshot::snapshot_methods!();

    #[cfg(feature = "serde")]
    save::save_methods!();
}
