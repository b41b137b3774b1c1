//! The implementation of `ecs-registry`. Depend on that crate; only what it exports is stable.
//!
//! Each layer below uses only those before it, and the declaration traits in `registry`.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

/// Implements `Copy` for a struct of pointers, where a derive would ask for `T: Copy`.
macro_rules! copy_for_any {
    ($name:ident<$param:ident>) => {
        impl<$param> Copy for $name<$param> {}
        impl<$param> Clone for $name<$param> {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }
    };
}

/// A statement that counts for the advisor. Without its feature there is nothing, even in a debug build.
macro_rules! profile {
    ($count:expr) => {
        #[cfg(feature = "profile")]
        $count;
    };
}

/// Calls a macro for the given list of `(Type field)` pairs, and for each shorter list down to none.
macro_rules! each_prefix {
    ($emit:ident: $($pair:tt)*) => { each_prefix!(@ $emit [] $($pair)*); };
    (@ $emit:ident [$($done:tt)*]) => { $emit!($($done)*); };
    (@ $emit:ident [$($done:tt)*] $next:tt $($rest:tt)*) => {
        $emit!($($done)*);
        each_prefix!(@ $emit [$($done)* $next] $($rest)*);
    };
}

/// Calls a macro for tuples of 0 to 12 elements.
macro_rules! each_tuple {
    ($emit:ident) => {
        each_prefix!($emit: (A 0) (B 1) (C 2) (D 3) (E 4) (F 5) (G 6) (H 7) (I 8) (J 9) (K 10) (L 11));
    };
}

mod error;
mod message;
mod unwind;

mod entity;
mod mask;
mod memory;

mod queue;
mod storage;
mod tracking;

#[cfg(feature = "alloc")]
mod progress;

mod bundle;
mod registry;

mod access;
mod check;

mod query;
mod view;

#[cfg(feature = "alloc")]
mod schedule;
mod system;

#[cfg(feature = "alloc")]
mod append;
mod blueprint;
mod inspect;
#[cfg(feature = "serde")]
mod save;
mod snapshot;
#[cfg(feature = "alloc")]
mod tags;

#[cfg(feature = "profile")]
mod profile;

/// The names that a game uses.
pub mod prelude {
    #[cfg(feature = "alloc")]
    pub use crate::append::EntityMap;
    pub use crate::blueprint::Blueprint;
    pub use crate::entity::Entity;
    pub use crate::error::{Error, Rejected};
    pub use crate::inspect::{ComponentRef, Signature, Stats};
    #[cfg(feature = "alloc")]
    pub use crate::memory::Heap;
    pub use crate::memory::Inline;
    #[cfg(feature = "profile")]
    pub use crate::profile::Advice;
    pub use crate::query::{Added, Changed, Or, With, Without};
    pub use crate::registry::{Has, HasEvent, HasResource, Registry};
    #[cfg(feature = "serde")]
    pub use crate::save::{LoadOptions, Loaded};
    #[cfg(feature = "alloc")]
    pub use crate::schedule::{FixedId, Phase, Schedule};
    pub use crate::snapshot::Snapshot;
    #[cfg(feature = "alloc")]
    pub use crate::storage::Unordered;
    pub use crate::storage::{Dense, Empty, Packed, Sparse, Tracked};
    pub use crate::system::{Commands, Dt, Events, EventsMut, Removed, Res, ResMut};
    #[cfg(feature = "alloc")]
    pub use crate::tags::Tag;
    pub use crate::tracking::Mut;
    pub use crate::view::View;
}

/// The prelude, and the types and sealed traits that appear in its signatures.
pub mod api {
    pub use crate::bundle::Bundle;
    pub use crate::entity::Entities;
    pub use crate::inspect::{ComponentStats, Values};
    pub use crate::prelude::*;
    #[cfg(feature = "profile")]
    pub use crate::profile::ComponentAdvice;
    pub use crate::query::{Filter, Query, ReadOnly};
    pub use crate::queue::Items;
    #[cfg(feature = "serde")]
    pub use crate::save::{LoadError, Loadable, Saveable};
    #[cfg(feature = "alloc")]
    pub use crate::schedule::{Condition, Fixed, Scheduled, Systems, Timing, Timings};
    pub use crate::snapshot::Restorable;
    pub use crate::storage::StrategyName;
    pub use crate::system::System;
    #[cfg(feature = "alloc")]
    pub use crate::tags::{Tagged, TaggedEntities};
    pub use crate::view::{Chunks, FromRegistry, Iter};
}

/// What the expansion of `registry!` names.
#[doc(hidden)]
pub mod expansion {
    pub use crate::blueprint::{Abilities, Cloneable, Lacking, OnComponents, Probe};
    #[cfg(feature = "serde")]
    pub use crate::blueprint::{LoadableComponents, SaveableComponents};
    pub use crate::bundle::Components;
    pub use crate::check::{Checked, Compatible, Distinct, Flag, Initial, Only};
    pub use crate::inspect::{Cloning, Comparing, Describing, clone, clone_from, debug, eq};
    pub use crate::memory::{Blank, Memory, Shape, grouped_slots, words_for, zeroed};
    #[cfg(feature = "profile")]
    pub use crate::profile::{Usage, Written};
    pub use crate::registry::validate::{
        has_room, validate_alignment, validate_component, validate_event, validate_registry,
    };
    pub use crate::registry::{
        ColumnOf, ComponentVisitor, Core, Declaration, Declared, EventVisitor, Info, RingOf, Slot, Step, Walk, entry,
    };
    #[cfg(feature = "serde")]
    pub use crate::save::{FromSave, LoadVisitor, LoadedEntry, SaveVisitor, SavedEntry, serialize};
    pub use crate::storage::{Strategy, slots};
    #[cfg(feature = "alloc")]
    pub use crate::tags::Taggable;
    #[cfg(feature = "serde")]
    pub use serde::{Deserialize, Deserializer, Serialize, Serializer};
}

/// What the tests of this workspace need and a game does not.
#[doc(hidden)]
pub mod testing {
    pub use crate::view::cpu::{allow_wide_vectors, has_wide_vectors};
}

/// Expands to its first block with an allocator, and to its second without. A `cfg` in the expansion of `registry!`
/// would test the features of the user's crate.
#[doc(hidden)]
#[macro_export]
#[cfg(feature = "alloc")]
macro_rules! if_alloc {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($with)* };
}

#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "alloc"))]
macro_rules! if_alloc {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($without)* };
}

/// Expands to its input with the feature `serde`, and to nothing without.
#[doc(hidden)]
#[macro_export]
#[cfg(feature = "serde")]
macro_rules! if_serde {
    ($($with:tt)*) => { $($with)* };
}

#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "serde"))]
macro_rules! if_serde {
    ($($with:tt)*) => {};
}

/// Expands to its input with the feature `profile`, and to nothing without.
#[doc(hidden)]
#[macro_export]
#[cfg(feature = "profile")]
macro_rules! if_profile {
    ($($with:tt)*) => { $($with)* };
}

#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "profile"))]
macro_rules! if_profile {
    ($($with:tt)*) => {};
}
