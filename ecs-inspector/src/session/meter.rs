//! What each recent frame cost, and how full it made the queues. A rewind takes these back too.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ecs_registry::{Introspect, QueueStats, Schedule, Timing};

use super::history::MOST_FRAMES;
use crate::Game;

/// How many frames the page plots, and takes its means and peaks over.
const RECENT: usize = 240;

pub struct System {
    pub name: &'static str,
    /// The place of its schedule.
    pub schedule: usize,
    /// Its phase, or what it reacts to.
    pub when: String,
}

/// A system in one frame. All but `time` count the frames before it too.
#[derive(Clone, Default)]
pub struct Figures {
    pub time: Duration,
    pub total: Duration,
    pub runs: u64,
    pub errors: u64,
    pub error: Option<Rc<str>>,
}

pub struct Frame {
    pub number: u64,
    /// From one call of `Inspector::frame` to the next, so with the game's drawing and waiting. `None` for the frame
    /// in which the page opened or a save was loaded: no earlier frame led to that one.
    pub whole: Option<Duration>,
    pub systems: Vec<Figures>,
    /// The events that each queue held at its start, and those sent in it. Between frames, most queues are empty.
    pub fills: Vec<u64>,
    /// The most bytes of commands so far.
    pub commands: usize,
}

/// The counters as a frame began.
struct Start {
    time: Instant,
    timings: Vec<Timing>,
    queues: Vec<QueueStats>,
}

#[derive(Default)]
pub struct Meter {
    /// Their names; a transient one has none.
    pub schedules: Vec<Option<String>>,
    /// Those of every schedule, in running order.
    pub systems: Vec<System>,
    frames: VecDeque<Frame>,
    start: Option<Start>,
}

fn timings<R: Game>(schedules: &[&Schedule<R>]) -> Vec<Timing> {
    schedules.iter().flat_map(|schedule| schedule.timings().iter()).collect()
}

impl Meter {
    /// The frames that led to this one, the oldest first.
    pub fn recent(&self, frame: u64) -> Vec<&Frame> {
        let end = self.frames.partition_point(|kept| kept.number <= frame);
        let oldest = end.saturating_sub(RECENT);
        let first = (oldest..end).rfind(|&place| self.frames[place].whole.is_none()).unwrap_or(oldest);
        self.frames.range(first..end).collect()
    }

    /// A save has replaced the state of this frame. The earlier ones keep their figures, for a rewind.
    pub fn start_over<R: Game>(&mut self, world: &R, number: u64) {
        self.frames.truncate(self.frames.partition_point(|kept| kept.number <= number));
        if let Some(frame) = self.frames.back_mut() {
            frame.whole = None;
            frame.systems.iter_mut().for_each(|system| system.time = Duration::ZERO);
            frame.fills = world.event_queues().iter().map(|queue| queue.held as u64).collect();
        }
    }

    pub fn begin_frame<R: Game>(&mut self, world: &R, schedules: &[&Schedule<R>]) {
        self.start = Some(Start { timings: timings(schedules), queues: world.event_queues(), time: Instant::now() });
    }

    /// Returns false if no frame had begun.
    pub fn end_frame<R: Game>(&mut self, world: &R, schedules: &[&Schedule<R>], number: u64) -> bool {
        let start = self.start.take();
        let whole = start.as_ref().map(|start| start.time.elapsed());
        let now = timings(schedules);
        if !now.iter().map(|timing| timing.name).eq(self.systems.iter().map(|system| system.name)) {
            self.list(schedules);
        }
        if start.is_some() {
            self.frames.truncate(self.frames.partition_point(|kept| kept.number < number));
        } else if !self.frames.is_empty() {
            return false;
        }

        let timed = start.as_ref().filter(|start| start.timings.len() == now.len()).zip(self.frames.back());
        let errors = schedules.iter().flat_map(|schedule| schedule.timings().last_errors());
        let systems = now.iter().zip(errors).enumerate().map(|(place, (now, error))| match timed {
            Some((start, last)) => last.systems[place].then(&start.timings[place], now, error),
            None => Figures { runs: now.runs, errors: now.errors, error: error.map(Rc::from), ..Figures::default() },
        });
        let fills = world.event_queues().into_iter().enumerate().map(|(place, after)| {
            let before = start.as_ref().map_or(after, |start| start.queues[place]);
            let passed = before.held as u64 + after.sent.saturating_sub(before.sent);
            // A reader that drains lets more pass than the queue holds.
            after.limit.map_or(passed, |limit| passed.min(limit as u64))
        });
        let (systems, fills, commands) = (systems.collect(), fills.collect(), world.command_queue().peak);
        let frame = Frame { number, whole: timed.and(whole), systems, fills, commands };
        if self.frames.len() == MOST_FRAMES + RECENT {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
        start.is_some()
    }

    /// The schedules have changed, so the places of their systems have too.
    fn list<R: Game>(&mut self, schedules: &[&Schedule<R>]) {
        let when = |timing: Timing| timing.trigger.map_or_else(|| format!("{:?}", timing.phase), |on| on.to_string());
        let systems = schedules.iter().enumerate().flat_map(|(place, schedule)| {
            schedule.timings().iter().map(move |timing| System {
                name: timing.name,
                schedule: place,
                when: when(timing),
            })
        });
        self.systems = systems.collect();
        self.schedules = schedules.iter().map(|schedule| schedule.name().map(String::from)).collect();
        self.frames.clear();
    }
}

impl Figures {
    /// Those of the next frame. A schedule's own counters include frames that a rewind dropped.
    fn then(&self, before: &Timing, now: &Timing, error: Option<&str>) -> Self {
        let (runs, errors) = (now.runs.saturating_sub(before.runs), now.errors.saturating_sub(before.errors));
        let time = now.last.saturating_mul(runs.try_into().unwrap_or(u32::MAX));
        Self {
            time,
            total: self.total.saturating_add(time),
            runs: self.runs + runs,
            errors: self.errors + errors,
            error: if errors > 0 { error.map(Rc::from) } else { self.error.clone() },
        }
    }
}
