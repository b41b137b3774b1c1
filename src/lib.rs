//! An Entity-Component-System for games. Declare your components once, pick a storage strategy for each, and get one
//! struct. Mistakes are compile errors, the same calls always give the same state, and a steady frame allocates nothing.
//!
//! ```
//! use ecs_registry::prelude::*;
//!
//! struct Position(f32);
//! struct Velocity(f32);
//! struct Frozen;
//!
//! registry! {
//!     struct World {
//!         capacity: 1024,
//!         components: { Position: Dense, Velocity: Dense, Frozen: Empty },
//!     }
//! }
//!
//! fn movement(mut movers: View<World, (&mut Position, &Velocity), Without<Frozen>>) {
//!     movers.each(|(position, velocity)| position.0 += velocity.0);
//! }
//!
//! let mut world = World::new();
//! let ship = world.spawn((Position(0.0), Velocity(2.0)));
//! world.run(movement);
//! assert_eq!(world.get::<Position>(ship).unwrap().0, 2.0);
//! ```
//!
//! The main limit: a registry's capacity and its component types are fixed at compile time.
//!
//! # Where to look
//!
//! | to | see |
//! |---|---|
//! | declare a registry | [`registry!`] |
//! | split a game into crates | [`layer!`] |
//! | pick a strategy | [`Dense`], [`Split`], [`Sparse`], [`Empty`], [`Packed`], `Unordered`, [`Tracked`] |
//! | spawn, destroy, add, get and remove | [`Registry`], [`Entity`], [`Error`] |
//! | loop over entities | [`View`], [`Query`], [`Filter`], [`Val`] |
//! | write a system | [`Registry::run`], [`params!`], [`Res`], [`Commands`], [`Events`], [`Removed`], [`Dt`] |
//! | run systems each frame | `Schedule`, [`State`] |
//! | write code for any registry | [`Has`], [`HasResource`], [`HasEvent`], [`HasRelation`] |
//! | link entities | [`Relations`], [`Links`], [`MapEntities`] |
//! | spawn from a template | [`Blueprint`], `Prefab` |
//! | rewind | [`Registry::snapshot`], [`Registry::restore`] |
//!
//! The [tutorial](manual::tutorial) and the rest of the [`manual`] are in this reference too. Files, networking and the
//! inspector are in the crates `ecs-files`, `ecs-replication` and `ecs-inspector`.
//!
//! # Features
//!
//! With none, the crate is `no_std` and needs no allocator and no atomics; declare `memory:` [`Inline`].
//!
//! | feature | adds |
//! |---|---|
//! | `alloc` | `Heap`, `Unordered`, run-time tags, prefabs and `Schedule` |
//! | `std` (default) | `alloc`, a schedule's timings, and vector instructions chosen at run time |
//! | `rayon` | `View::par_each`, `View::par_collect` and `Schedule::par_run` |
//! | `serde` | saves, `Registry::checksum`, `ByName`, `differences`, and blueprints and prefabs read from files |
//! | `tracing` | a span for each scheduled system |
//! | `profile` | `world.advice()`, which recommends a strategy for each component |
//!
//! # The examples in this reference
//!
//! An example that declares no registry uses this one, and its `world` starts as `World::new()`.
//!
#![doc = concat!("```\n", include_str!("sample.rs"), "# assert_eq!(World::CAPACITY, 64);\n```")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "profile")]
extern crate std;

// The tools, which nothing in `ecs-core` depends on.
#[cfg(feature = "profile")]
mod advisor;
#[cfg(feature = "serde")]
mod by_name;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod differences;
mod names;

#[cfg(feature = "profile")]
pub use advisor::{Advice, Advise, ComponentAdvice};
#[cfg(feature = "serde")]
pub use by_name::{ByName, Found, NameError, Named, UnknownName};
#[cfg(all(feature = "serde", feature = "alloc"))]
pub use differences::{Comparable, Comparison, Difference, Differences, differences};
pub use ecs_core::api::*;
pub use ecs_macros::{layer, params, registry};
pub use names::Names;

// `tests/docs` runs its examples.
#[cfg(all(doc, not(doctest)))]
pub mod manual;

/// The names that a game uses: `use ecs_registry::prelude::*;`.
pub mod prelude {
    pub use ecs_core::prelude::*;
    pub use ecs_macros::{layer, params, registry};

    #[cfg(feature = "profile")]
    pub use crate::{Advice, Advise};
}
