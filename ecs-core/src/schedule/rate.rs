//! Steps and timers.

use core::time::Duration;

/// The `Dt` of a timer whose clock goes from `start` on by `dt`, or `None` if it reaches no multiple of its period.
pub fn timer_dt(period: Duration, start: Duration, dt: Duration) -> Option<Duration> {
    let period = period.as_nanos();
    let periods = start.saturating_add(dt).as_nanos() / period - start.as_nanos() / period;
    (periods > 0).then(|| Duration::from_nanos_u128(periods * period))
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
    /// How many steps a frame takes, and the time that is left over then.
    ///
    /// A long frame drops the steps past the limit. Whole steps in `leftover` come from a step that was shortened, and
    /// those wait for later frames.
    pub fn advance(self, leftover: Duration, dt: Duration) -> (u32, Duration) {
        let time = leftover.saturating_add(dt);
        match time.checked_sub(self.step) {
            None => return (0, time),
            Some(rest) if rest < self.step => return (1, rest),
            Some(_) => {}
        }
        let (step, most, leftover) = (self.step.as_nanos(), u128::from(self.max_steps), leftover.as_nanos());
        let time = leftover % step + dt.as_nanos();
        let due = leftover / step + (time / step).min(most);
        let left = due.saturating_sub(most) * step + time % step;
        (due.min(most) as u32, Duration::from_nanos_u128(left.min(Duration::MAX.as_nanos())))
    }

    /// What part of a step a time is, beyond whole ones.
    pub fn remainder(self, time: Duration) -> Duration {
        Duration::from_nanos_u128(time.as_nanos() % self.step.as_nanos())
    }

    /// How far `leftover` has come towards the next step. Rounding must not make a whole step of it.
    pub fn fraction(self, leftover: Duration) -> f32 {
        ((leftover.as_nanos() as f64 / self.step.as_nanos() as f64) as f32).min(1.0_f32.next_down())
    }
}
