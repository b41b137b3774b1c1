use core::time::Duration;

use crate::base::memory::blank_struct;

/// A moment in a registry's life. At a billion a second, 64 bits last 584 years, so ticks never wrap.
pub type Tick = u64;

/// A registry's time.
#[derive(Clone, Copy)]
pub struct Clock {
    /// The last tick that has ended. Writes are stamped with the one after it.
    pub past: Tick,
    /// `past` at the last `end_frame`.
    pub frame_start: Tick,
    /// What the last `end_frame` was given.
    pub dt: Duration,
}

impl Clock {
    pub const START: Self = Self { past: 0, frame_start: 0, dt: Duration::ZERO };

    /// The stamp for a write made now.
    #[inline(always)]
    pub fn now(&self) -> Tick {
        self.past + 1
    }

    pub fn end_frame(&mut self, dt: Duration) {
        self.past += 1;
        self.frame_start = self.past;
        self.dt = dt;
    }
}

/// When a tracked resource was last changed. It holds the tick less one, so that zeros are the first tick, which is new
/// in a system's first run.
#[derive(Clone, Copy)]
pub struct ResourceStamp {
    before: Tick,
}

blank_struct!(ResourceStamp { before });

impl ResourceStamp {
    #[inline(always)]
    pub(crate) fn get(self) -> Tick {
        self.before + 1
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, now: Tick) {
        self.before = now.saturating_sub(1);
    }

    #[inline(always)]
    pub(crate) fn is_after(self, since: Tick) -> bool {
        self.get() > since
    }
}
