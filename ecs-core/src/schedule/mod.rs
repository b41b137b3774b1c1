//! Schedules: which systems run in a frame, in what order and how often.
//!
//! Each `add` puts a `group` of `task`s on the `list`. The `plan` cuts their `order` into batches, a `frame` walks it,
//! and `calling` calls the tasks of a batch, in turn or along a `graph`. Between frames, the time and the read positions
//! are in the `store`, where `matching` finds each system's. The `engine` holds all that, and knows the registry only as
//! a `host`.

mod builder;
mod calling;
mod engine;
mod errors;
mod frame;
#[cfg(feature = "rayon")]
mod graph;
mod group;
mod host;
mod list;
mod matching;
mod order;
mod pairing;
mod phase;
mod plan;
mod rate;
mod spans;
mod stopwatch;
mod store;
mod systems;
mod task;
mod timings;
mod trigger;
mod typed;

pub use builder::Scheduled;
pub use errors::SystemError;
pub use phase::Phase;
pub use systems::{Condition, Systems};
pub use timings::{Timing, Timings};
pub use trigger::Trigger;
pub use typed::Schedule;
