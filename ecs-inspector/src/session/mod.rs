//! What the inspector keeps between frames while a page is open.

mod footprint;
mod history;
mod locker;
mod meter;
mod playback;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ecs_registry::Schedule;

pub use footprint::fits_on_stack;
pub use history::History;
pub use locker::Locker;
pub use meter::{Figures, Frame, Meter};
pub use playback::Playback;

use crate::Game;
use crate::value::Variants;

pub struct Session<R: Game> {
    pub history: History<R>,
    pub meter: Meter,
    /// The enums of each component and resource. Those of two items may share a name.
    pub variants: BTreeMap<String, Variants>,
    /// False until the first frame has been seen.
    started: bool,
}

impl<R: Game> Default for Session<R> {
    fn default() -> Self {
        Self { history: History::new(), meter: Meter::default(), variants: BTreeMap::new(), started: false }
    }
}

impl<R: Game> Session<R> {
    /// Takes note of the frame that ran since the last call, if one did.
    pub fn catch_up(&mut self, world: &R, schedules: &[&Schedule<R>], frame: u64) {
        let ran = self.meter.end_frame(world, schedules, frame);
        if ran || !self.started {
            self.history.record(world, frame);
        }
        self.started = true;
    }
}

/// Runs something that calls the game's code: a hook, a `Clone`, a `Drop` or a serde trait. The registry stays whole
/// when one of those panics. The error is the panic's message.
pub fn shielded<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("the game's code panicked: {}", message.unwrap_or("no message"))
    })
}
