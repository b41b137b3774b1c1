#[cfg(feature = "alloc")]
use super::backlog::MissedChanges;
use super::clock::{Clock, Tick};

/// What a view counts as new, and how it stamps its own writes.
#[derive(Clone, Copy)]
pub struct Window {
    /// Stamps after this one are new.
    pub since: Tick,
    /// The stamp for writes.
    pub now: Tick,
    /// What else is new. It stays live and unchanged for as long as a view has the window.
    #[cfg(feature = "alloc")]
    pub missed: *const [MissedChanges],
}

impl Window {
    #[inline(always)]
    pub fn between(since: Tick, now: Tick) -> Self {
        Self {
            since,
            now,
            #[cfg(feature = "alloc")]
            missed: &[],
        }
    }
}

impl Clock {
    /// The window of code outside a schedule: everything since the last `end_frame`.
    #[inline(always)]
    pub fn frame(&self) -> Window {
        Window::between(self.frame_start, self.now())
    }
}
