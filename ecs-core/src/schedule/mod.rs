//! Schedules: which systems run in a frame, in what order and how often.
//!
//! Each `add` puts a `group` of `task`s on the `list`. The `plan` cuts their `order` into batches, a `frame` walks it,
//! and `calling` calls the tasks of a batch, in turn or along a `graph`. Between frames, the time and the read positions
//! are in the `store`. The `engine` holds all that, and knows the registry only as a `host`.

mod backlog;
mod builder;
mod calling;
mod engine;
mod frame;
#[cfg(feature = "rayon")]
mod graph;
mod group;
mod host;
mod list;
mod order;
mod pauses;
mod phase;
mod plan;
mod rate;
mod spans;
mod stopwatch;
mod store;
mod systems;
mod task;
mod timings;
mod typed;

pub use builder::Scheduled;
pub use phase::Phase;
pub use systems::{Condition, Systems};
pub use timings::{Timing, Timings};
pub use typed::Schedule;
