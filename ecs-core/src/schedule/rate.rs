//! How often a group runs. Timers keep no state: they follow from the schedule's elapsed time.

use core::time::Duration;

/// The stretch of a schedule's time that one frame covers.
#[derive(Clone, Copy)]
pub struct Interval {
    pub start: Duration,
    pub dt: Duration,
}

impl Interval {
    pub fn end(self) -> Duration {
        self.start.saturating_add(self.dt)
    }

    /// How many multiples of `period` it reaches.
    fn periods(self, period: Duration) -> u128 {
        self.end().as_nanos() / period.as_nanos() - self.start.as_nanos() / period.as_nanos()
    }
}

/// No duration in it is zero.
#[derive(Clone, Copy)]
pub enum Rate {
    EachFrame,
    Every(Duration),
    Fixed { step: Duration, max_steps: u32 },
}

impl Rate {
    /// The `Dt` of a run in this frame, or `None` if a timer is not due.
    #[inline]
    pub fn dt(self, frame: Interval) -> Option<Duration> {
        match self {
            Self::EachFrame => Some(frame.dt),
            Self::Every(period) => match frame.periods(period) {
                0 => None,
                periods => Some(Duration::from_nanos_u128(periods * period.as_nanos())),
            },
            Self::Fixed { step, .. } => Some(step),
        }
    }

    /// How many steps this frame has, if the rate is fixed.
    pub fn steps(self, frame: Interval) -> Option<u32> {
        let Self::Fixed { step, max_steps } = self else { return None };
        Some(frame.periods(step).min(max_steps.into()) as u32)
    }
}

/// Names a fixed group for [`Schedule::overstep`](super::Schedule::overstep).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FixedId {
    pub(super) step: Duration,
}

impl FixedId {
    pub(super) fn overstep(self, elapsed: Duration) -> f32 {
        let step = self.step.as_nanos();
        // Rounding must not make a whole step of it.
        (((elapsed.as_nanos() % step) as f64 / step as f64) as f32).min(1.0_f32.next_down())
    }
}
