//! Running one frame: phases, timers, and the moments at which commands are applied.

use core::mem;
use core::time::Duration;

use super::calling::{BatchCalls, call_alone, span};
use super::host::Host;
use super::list::SystemList;
use super::phase::Phase;
use super::plan::{Batch, Part, Plan, Round};
use super::rate::Interval;
use super::store::ProgressStore;
use super::{backlog, pauses};
use crate::state::Ending;

/// A way to give each task of a batch its turn.
pub type Executor = fn(BatchCalls<'_>);

pub struct Frame<'a> {
    list: &'a mut SystemList,
    plan: &'a Plan,
    store: &'a mut ProgressStore,
    host: &'a mut dyn Host,
    execute: Executor,
    /// What it covers. The start follows the registry until the frame is counted.
    interval: Interval,
    /// The `Dt` of the system that this frame runs inside, if any.
    outer_dt: Option<Duration>,
    /// Whether it has been added to the elapsed time.
    counted: bool,
    /// How many steps the fixed phase has begun.
    steps_taken: u32,
    /// The batch whose tasks are taking their turns.
    batch: Option<&'a Batch>,
    ending: Ending,
}

impl<'a> Frame<'a> {
    pub fn run(
        list: &'a mut SystemList,
        plan: &'a Plan,
        store: &'a mut ProgressStore,
        host: &'a mut dyn Host,
        dt: Duration,
        execute: Executor,
    ) {
        // The registry may have been moved away during its last `FrameEnd`.
        if let Some(dt) = store.progress(host).closing.take() {
            host.end_frame(dt, Ending::Whole);
        }
        let (interval, outer_dt) = (Interval { start: Duration::ZERO, dt }, host.schedules().lend_dt(None));
        let (counted, steps_taken, batch, ending) = (false, 0, None, Ending::Panic);
        let mut frame =
            Self { list, plan, store, host, execute, interval, outer_dt, counted, steps_taken, batch, ending };
        frame.fit();
        for phase in Phase::ALL {
            if phase == Phase::FrameEnd {
                frame.count();
            }
            match plan.rounds(phase) {
                [] => {}
                rounds if phase == Phase::Fixed => frame.run_steps(rounds),
                rounds => frame.run_phase(rounds, None),
            }
        }
        frame.ending = Ending::Whole;
    }

    fn fit(&mut self) {
        let elapsed = self.store.fit(self.host, self.list, span);
        if !self.counted {
            self.interval.start = elapsed;
        }
    }

    /// Adds the frame to the elapsed time, once, and leaves it in the registry to be ended. A copy that is made from
    /// here on ends it for itself, and one that is restored has no frame to end, as between frames.
    fn count(&mut self) {
        if mem::replace(&mut self.counted, true) {
            return;
        }
        let (interval, ends) = (self.interval, !self.store.is_transient());
        let progress = self.store.progress(self.host);
        (progress.elapsed, progress.closing) = (interval.end(), ends.then_some(interval.dt));
        if ends {
            self.host.clock().dt = interval.dt;
        }
        if self.plan.counts_steps {
            let step = self.list.stepping.step;
            let lost = interval.periods(step).saturating_sub(self.steps_taken.into()) * step.as_nanos();
            let dropped = self.store.dropped(self.host);
            *dropped = dropped.saturating_add(Duration::from_nanos_u128(lost.min(Duration::MAX.as_nanos())));
        }
    }

    /// Runs the fixed phase. Its timers see a clock that stood still for each step that was dropped.
    fn run_steps(&mut self, rounds: &'a [Round]) {
        let dropped = if self.plan.counts_steps { *self.store.dropped(self.host) } else { Duration::ZERO };
        for step in self.list.stepping.steps(self.interval) {
            self.steps_taken += 1;
            self.run_phase(rounds, Some(Interval { start: step.start.saturating_sub(dropped), ..step }));
        }
        if self.steps_taken == 0 {
            rounds.iter().for_each(|round| self.sit_out(round));
        }
    }

    /// Runs a phase for the frame, or for one of its steps.
    fn run_phase(&mut self, rounds: &'a [Round], step: Option<Interval>) {
        let dt = step.map_or(self.interval.dt, |step| step.dt);
        for round in rounds {
            if round.follows_commands {
                self.play_commands(dt);
            }
            self.run_turn(round, step.unwrap_or(self.interval));
        }
        self.play_commands(dt);
    }

    fn run_turn(&mut self, round: &'a Round, interval: Interval) {
        for &group in &round.groups {
            self.list.groups[group].begin_turn(interval);
        }
        for part in &round.parts {
            match part {
                Part::Alone(task) => self.run_alone(*task),
                Part::Batch(batch) => self.run_batch(batch),
            }
        }
        for &group in &round.pausable {
            let frame = self.interval;
            match self.list.groups[group].dt {
                Some(_) => pauses::note(group, frame.start, self.list, self.store, self.host),
                None => pauses::look_in_on(group, frame, self.list, self.store, self.host),
            }
        }
    }

    /// Passes over a round for which the frame has no step.
    fn sit_out(&mut self, round: &Round) {
        for &group in &round.pausable {
            pauses::look_in_on(group, self.interval, self.list, self.store, self.host);
        }
    }

    fn run_batch(&mut self, batch: &'a Batch) {
        backlog::before_turns(&batch.tasks, self.list, self.store, self.host);
        self.batch = Some(batch);
        (self.execute)(BatchCalls::new(self.list, self.store, self.host, batch));
        self.end_batch();
    }

    fn end_batch(&mut self) {
        if let Some(batch) = self.batch.take() {
            backlog::after_turns(batch.tasks.iter().copied(), self.list, self.store, self.host);
        }
    }

    fn run_alone(&mut self, index: usize) {
        let task = &self.list.tasks[index];
        let (group, is_exclusive) = (task.group, task.is_exclusive());
        let Some(dt) = self.list.groups[group].dt.filter(|_| task.is_called(&self.list.groups[group])) else {
            return;
        };
        if is_exclusive {
            self.play_commands(dt);
        }
        // It can take no `Dt` of its own, so it finds it through `Registry::run`.
        self.host.schedules().lend_dt(Some(dt));
        self.list.groups[group].allowed &= call_alone(&mut self.list.tasks[index], self.host, dt);
        // It may have restored or replaced the registry.
        if is_exclusive {
            self.fit();
        }
    }

    /// A queued closure is like an exclusive system whose `Dt` is `dt`.
    fn play_commands(&mut self, dt: Duration) {
        if self.host.has_commands() {
            self.host.schedules().lend_dt(Some(dt));
            self.host.play_commands();
            self.fit();
        }
    }
}

/// A frame that a panic cut short ends too, or its events would fill the queues of the next.
impl Drop for Frame<'_> {
    fn drop(&mut self) {
        self.end_batch();
        self.host.discard_commands();
        if !self.counted {
            // The system that panicked may have restored the registry first.
            self.interval.start = self.store.elapsed(self.host.schedules());
            self.count();
        }
        self.host.schedules().lend_dt(self.outer_dt);
        if let Some(dt) = self.store.progress(self.host).closing.take() {
            self.host.end_frame(dt, self.ending);
        }
    }
}
