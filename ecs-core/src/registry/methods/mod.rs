//! The `Registry` trait. A trait cannot span files, so each topic's methods come from a macro.

mod column;
mod component;
mod entity;
mod frame;

use core::time::Duration;

use super::{ComponentOf, Declared, EventOf, ResourceOf, core_mut, core_of};
use crate::blueprint::{Blueprint, blueprint_methods};
use crate::bundle::{Bundle, Components};
use crate::entity::{Entities, Entity};
use crate::error::{Error, Rejected, or_panic};
use crate::inspect::{ComponentRef, Signature, Stats, Values};
use crate::memory::Layout;
use crate::query::{Query, ReadOnly};
use crate::snapshot::{Restorable, Snapshot, snapshot_methods};
use crate::system::{self, Events, EventsMut, System};
#[cfg(feature = "alloc")]
use crate::tags::{Tag, TaggedEntities, tag_methods};
use crate::view::{self, FromRegistry, View};

/// What every struct declared with `registry!` can do.
///
/// A call that needs a live entity or room panics without them, and has a `try_` twin that returns the error instead.
/// A failed call changes nothing.
///
/// The struct has its own twins of the methods that take a query, a bundle or a system, so that `cargo check` reports
/// a clash. Where those cannot see through a type parameter, call the trait's: `Registry::spawn(world, bundle)`.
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

    blueprint_methods!();

    #[cfg(feature = "alloc")]
    tag_methods!();

    snapshot_methods!();

    #[cfg(feature = "serde")]
    crate::save::save_methods!();
}
