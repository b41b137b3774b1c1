//! How often a group runs. Timers keep no state: they follow from the schedule's elapsed time.

use core::time::Duration;

/// The stretch of a schedule's time that one frame or one step covers.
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
    pub fn periods(self, period: Duration) -> u128 {
        self.end().as_nanos() / period.as_nanos() - self.start.as_nanos() / period.as_nanos()
    }
}

/// A fixed step, which is not zero, and the most that one frame takes.
#[derive(Clone, Copy)]
pub struct Stepping {
    pub step: Duration,
    pub max_steps: u32,
}

impl Default for Stepping {
    fn default() -> Self {
        Self { step: Duration::from_nanos(16_666_666), max_steps: 8 }
    }
}

impl Stepping {
    /// The stretch of time of each step that a frame takes.
    pub fn steps(self, frame: Interval) -> impl ExactSizeIterator<Item = Interval> {
        let (step, count) = (self.step.as_nanos(), frame.periods(self.step).min(self.max_steps.into()) as u32);
        let start = move |nth| Duration::from_nanos_u128((frame.start.as_nanos() / step + u128::from(nth)) * step);
        (0..count).map(move |nth| Interval { start: start(nth), dt: self.step })
    }
}

/// How far `elapsed` has come towards the next multiple of `step`.
pub fn fraction(elapsed: Duration, step: Duration) -> f32 {
    let step = step.as_nanos();
    // Rounding must not make a whole step of it.
    (((elapsed.as_nanos() % step) as f64 / step as f64) as f32).min(1.0_f32.next_down())
}

/// No duration in it is zero.
#[derive(Clone, Copy)]
pub enum Rate {
    EachFrame,
    Every(Duration),
}

impl Rate {
    pub fn period(self) -> Option<Duration> {
        match self {
            Self::EachFrame => None,
            Self::Every(period) => Some(period),
        }
    }

    /// The `Dt` of a run in this frame, or `None` if a timer is not due.
    #[inline]
    pub fn dt(self, frame: Interval) -> Option<Duration> {
        match self {
            Self::EachFrame => Some(frame.dt),
            Self::Every(period) => match frame.periods(period) {
                0 => None,
                periods => Some(Duration::from_nanos_u128(periods * period.as_nanos())),
            },
        }
    }
}
