//! The implementation of `ecs-registry`. Depend on that crate; only what it exports is stable.
//!
//! Each folder is a tier, and imports only from those listed before it. A test checks that.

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

/// Runs a block once for each component of the registry `R`, in the order declared, with `T` as its type. Rust has no
/// generic closures, so the block lists the variables that it uses, with their types.
macro_rules! each_component {
    ($($block:tt)*) => { each_item!(visit_components component ComponentOf $($block)*) };
}

/// The same for each tracked component. A registry with none compiles nothing.
macro_rules! each_tracked {
    ($(#[$inline:meta])? |$($name:ident: $Type:ty),*| $body:expr) => {
        if const { R::DECLARATION.any_tracked() } {
            each_component!($(#[$inline])? |$($name: $Type),*| if const { T::Tracker::TRACKS } { $body });
        }
    };
}

/// The same for each event.
#[allow(unused_macros, reason = "its users may all be switched off")]
macro_rules! each_event {
    ($($block:tt)*) => { each_item!(visit_events event EventOf $($block)*) };
}

macro_rules! each_item {
    ($visit:ident $method:ident $Bound:ident $(#[$inline:meta])? || $body:expr) => {
        each_item!($visit $method $Bound $(#[$inline])? | | $body)
    };
    ($visit:ident $method:ident $Bound:ident $(#[$inline:meta])? |$($name:ident: $Type:ty),*| $body:expr) => {{
        #[allow(non_camel_case_types, reason = "each type is named after its variable")]
        struct Block<$($name),*> { $($name: $name),* }

        impl<R: $crate::declare::Declared> $crate::declare::ItemVisitor<R> for Block<$($Type),*> {
            $(#[$inline])?
            fn $method<T: $crate::declare::$Bound<R>>(&mut self) {
                $(let $name: $Type = self.$name;)*
                $body
            }
        }
        R::$visit(&mut Block::<$($Type),*> { $($name),* })
    }};
}

// The tiers, from the bottom up. The blank lines keep rustfmt from sorting them.
mod base;

mod storage;

mod declare;

mod state;

mod query;

mod view;

mod system;

#[cfg(feature = "alloc")]
mod schedule;

mod features;

mod facade;

/// The names that a game uses.
pub mod prelude {
    pub use crate::base::entity::Entity;
    pub use crate::base::error::{Error, Rejected};
    #[cfg(feature = "alloc")]
    pub use crate::base::memory::Heap;
    pub use crate::base::memory::Inline;
    pub use crate::declare::MapEntities;
    pub use crate::facade::{ComponentRef, Has, HasEvent, HasRelation, HasResource, Registry, Relations};
    #[cfg(feature = "alloc")]
    pub use crate::features::append::EntityMap;
    pub use crate::features::blueprint::Blueprint;
    pub use crate::features::inspect::Stats;
    #[cfg(feature = "alloc")]
    pub use crate::features::prefab::Prefab;
    #[cfg(all(feature = "alloc", feature = "serde"))]
    pub use crate::features::prefab::{FromPrefab, Prefabs};
    pub use crate::features::relations::{Linked, Links, TargetOf, Unlinked};
    #[cfg(feature = "serde")]
    pub use crate::features::save::{LoadOptions, Loaded};
    pub use crate::features::snapshot::Snapshot;
    #[cfg(feature = "alloc")]
    pub use crate::features::tags::Tag;
    pub use crate::query::{Added, Changed, Or, Val, With, Without};
    #[cfg(feature = "alloc")]
    pub use crate::schedule::{Phase, Schedule};
    pub use crate::state::{And, Bundle, Signature, State};
    #[cfg(feature = "alloc")]
    pub use crate::storage::Unordered;
    pub use crate::storage::tracking::Mut;
    pub use crate::storage::{Dense, Empty, Packed, Sparse, Split, Tracked};
    pub use crate::system::{Commands, Dt, Events, EventsMut, Removed, Res, ResMut};
    pub use crate::view::View;
}

/// The prelude, and the types and sealed traits that appear in its signatures.
pub mod api {
    pub use crate::base::entity::{Entities, ParseEntityError};
    pub use crate::base::error::Holder;
    pub use crate::base::queue::Items;
    pub use crate::base::strategy::StrategyName;
    pub use crate::facade::Restorable;
    #[cfg(feature = "serde")]
    pub use crate::facade::{Loadable, Saveable};
    #[cfg(feature = "serde")]
    pub use crate::features::by_id::NamedLinks;
    pub use crate::features::inspect::{ComponentStats, Values};
    #[cfg(feature = "alloc")]
    pub use crate::features::lineage;
    #[cfg(all(feature = "alloc", feature = "serde"))]
    pub use crate::features::prefab::{PrefabError, PrefabReader, ReadsPrefabs};
    #[cfg(feature = "serde")]
    pub use crate::features::save::{LoadError, SaveHeader};
    #[cfg(feature = "alloc")]
    pub use crate::features::tags::{Tagged, TaggedEntities};
    pub use crate::prelude::*;
    pub use crate::query::{Filter, Query, ReadOnly};
    #[cfg(feature = "alloc")]
    pub use crate::schedule::{Condition, Scheduled, SystemError, Systems, Timing, Timings, Trigger};
    pub use crate::system::{System, TrackedIn};
    pub use crate::view::{Chunks, FromRegistry, Iter};
    #[cfg(all(feature = "serde", feature = "alloc"))]
    pub use crate::{
        facade::Introspect,
        features::inspect::{CommandStats, QueueStats},
    };
}

/// What the expansion of `registry!` names.
#[doc(hidden)]
pub mod expansion {
    pub use crate::base::memory::{Blank, Memory, Owner, Shape, banded_slots, kinds_for, pages_for, words_for, zeroed};
    pub use crate::base::strategy::reserved_slots;
    #[cfg(all(feature = "alloc", feature = "serde"))]
    pub use crate::declare::CaptureFn;
    #[cfg(feature = "serde")]
    pub use crate::declare::CopyFn;
    pub use crate::declare::sets::{Flag, Only};
    pub use crate::declare::validate;
    pub use crate::declare::{
        Abilities, ComponentOf, Declaration, Declared, Duplicating, Info, Initial, ItemVisitor, Lacking, OnComponents,
        Op, Probe, RelationOf, ResourceOf, Walk, any_transient, entry,
    };
    pub use crate::declare::{Hooks, Likeness, OnDestroy};
    pub use crate::declare::{MapFn, map_of};
    pub use crate::declare::{NoState, Switch, count_tracked};
    #[cfg(feature = "profile")]
    pub use crate::declare::{Usage, Written};
    pub use crate::facade::{Checked, Compatible, Obeys, Returns};
    pub use crate::features::inspect::{Comparing, Describing};
    #[cfg(feature = "serde")]
    pub use crate::features::save::{
        FromSave, SavesEvents, SerdeEntry, SerdeEvents, SerdeVisitor, SerdeWalk, serialize,
    };
    pub use crate::features::snapshot::Cloning;
    #[cfg(feature = "alloc")]
    pub use crate::features::tags::Taggable;
    pub use crate::state::{ColumnOf, Core, RingOf, Slot};
    pub use crate::storage::Strategy;
    pub use crate::storage::tracking::ResourceStamp;
    pub use crate::system::{Context, Lent, Param, Uses};
    #[cfg(feature = "serde")]
    pub use serde;
}

#[cfg(any(feature = "profile", feature = "serde"))]
#[doc(hidden)]
pub use facade::tools;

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
