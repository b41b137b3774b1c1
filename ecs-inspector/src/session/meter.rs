//! What the recent frames cost, and how full they made the queues.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ecs_registry::{Introspect, QueueStats, Schedule};

use crate::Game;

const MOST_FRAMES: usize = 240;

pub struct Frame {
    pub number: u64,
    /// From one call of `Inspector::frame` to the next, so with the game's drawing and waiting.
    pub whole: Duration,
    /// In running order.
    pub systems: Vec<Duration>,
}

/// The events that a queue held at the start of a frame, and those sent in it. Between frames, most queues are empty.
#[derive(Clone, Copy, Default)]
pub struct Fill {
    pub last: u64,
    pub peak: u64,
}

/// The counters as a frame began.
struct Start {
    time: Instant,
    runs: Vec<u64>,
    queues: Vec<QueueStats>,
}

#[derive(Default)]
pub struct Meter {
    pub frames: VecDeque<Frame>,
    /// For each event, in the order declared.
    pub fills: Vec<Fill>,
    start: Option<Start>,
}

impl Meter {
    pub fn begin_frame<R: Game>(&mut self, world: &R, schedule: &Schedule<R>) {
        let runs = schedule.timings().iter().map(|timing| timing.runs).collect();
        self.start = Some(Start { runs, queues: world.event_queues(), time: Instant::now() });
    }

    /// Returns false if no frame had begun.
    pub fn end_frame<R: Game>(&mut self, world: &R, schedule: &Schedule<R>, number: u64) -> bool {
        let Some(start) = self.start.take() else { return false };
        let whole = start.time.elapsed();

        self.fills.resize(start.queues.len(), Fill::default());
        for ((fill, before), after) in self.fills.iter_mut().zip(start.queues).zip(world.event_queues()) {
            let passed = before.held as u64 + after.sent.saturating_sub(before.sent);
            // A reader that drains lets more pass than the queue holds.
            fill.last = after.limit.map_or(passed, |limit| passed.min(limit as u64));
            fill.peak = fill.peak.max(fill.last);
        }

        let timings: Vec<_> = schedule.timings().iter().collect();
        if timings.len() != start.runs.len()
            || self.frames.back().is_some_and(|last| last.systems.len() != timings.len())
        {
            // The schedule has changed, so the places of its systems have too.
            self.frames.clear();
        }
        let runs = |now: u64, before: u64| u32::try_from(now.saturating_sub(before)).unwrap_or(u32::MAX);
        let systems =
            timings.iter().zip(start.runs).map(|(now, before)| now.last.saturating_mul(runs(now.runs, before)));
        if self.frames.len() == MOST_FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(Frame { number, whole, systems: systems.collect() });
        true
    }
}
