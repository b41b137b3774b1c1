//! One suite, run under every strategy and both memories: a strategy changes cost, never results.
//!
//! Most tests are generic over [`worlds::Subject`], which also shows that generic code needs no bound but `Has<T>`.
//! Topics that depend on the declaration (limits, capacities, slices) declare registries of their own.

#[macro_use]
mod worlds;

#[path = "../probe/mod.rs"]
mod probe;

mod accessors;
mod awkward_types;
mod bundles;
mod chasing;
mod components;
mod copies;
mod drop_order;
mod entities;
mod filters;
mod handles;
mod iteration;
mod large;
mod lending;
mod limits;
mod lookup;
mod panics;
mod placement;
mod retaining;
mod slices;
mod split;
mod stats;
mod terms;
mod word_edges;
