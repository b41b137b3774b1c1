use core::ops::Range;
use core::time::Duration;

use super::phase::Phase;
use super::rate::{Interval, Rate};

/// The systems of one call to `add`, with their settings.
pub struct Group {
    pub phase: Phase,
    pub priority: i32,
    pub rate: Rate,
    /// Its systems, then its conditions.
    pub jobs: Range<usize>,
    /// The `Dt` of the current turn, or `None` if it sits this one out.
    pub dt: Option<Duration>,
    /// Whether no condition has refused the current turn.
    pub allowed: bool,
}

impl Group {
    pub fn new(phase: Phase, jobs: Range<usize>) -> Self {
        Self { phase, priority: 0, rate: Rate::EachFrame, jobs, dt: None, allowed: true }
    }

    #[inline]
    pub fn begin_turn(&mut self, frame: Interval) {
        self.dt = self.rate.dt(frame);
        self.allowed = true;
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self.rate, Rate::Fixed { .. })
    }
}
