//! `make test-release` runs this. Only an optimised build vectorises its loops, and lends copies of `Dense` values.

#[macro_use]
#[path = "../../behaviour/worlds.rs"]
#[allow(dead_code, unused_imports, reason = "the topics here use a part")]
mod worlds;

#[path = "../../probe/mod.rs"]
mod probe;

#[path = "../../behaviour/chasing.rs"]
mod chasing;
#[path = "../../behaviour/lending.rs"]
mod lending;
mod loop_paths;
#[path = "../../behaviour/retaining.rs"]
mod retaining;
#[path = "../../behaviour/split.rs"]
mod split;
