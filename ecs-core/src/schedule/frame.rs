//! Running one frame: phases, timers, and the moments at which commands are applied.

use core::mem;
use core::time::Duration;

use super::calling::{BatchCalls, call_alone, span};
use super::home::Home;
use super::host::Host;
use super::phase::Phase;
use super::plan::{Part, Plan, Round};
use super::rate::{Interval, Rate};
use super::roster::Roster;

/// A way to give each job of a batch its turn.
pub type Executor = fn(BatchCalls<'_>);

pub struct Frame<'a> {
    roster: &'a mut Roster,
    plan: &'a Plan,
    home: &'a mut Home,
    host: &'a mut dyn Host,
    execute: Executor,
    dt: Duration,
    /// What it covers, once that has been added to the elapsed time.
    counted: Option<Interval>,
    /// How many steps the fixed phase has begun.
    steps_taken: u32,
}

impl<'a> Frame<'a> {
    pub fn new(
        roster: &'a mut Roster,
        plan: &'a Plan,
        home: &'a mut Home,
        host: &'a mut dyn Host,
        dt: Duration,
        execute: Executor,
    ) -> Self {
        Self { roster, plan, home, host, execute, dt, counted: None, steps_taken: 0 }
    }

    pub fn run(mut self) {
        self.fit();
        for phase in Phase::ALL {
            // The frame counts from `FrameEnd` on, so a snapshot or a restore there acts as one between frames does.
            if phase == Phase::FrameEnd {
                self.count();
            }
            match self.plan.rounds(phase) {
                [] => {}
                rounds if phase == Phase::Fixed => self.run_steps(rounds),
                rounds => self.run_phase(rounds, None),
            }
        }
    }

    fn fit(&mut self) {
        self.home.fit(self.host, self.roster, span);
    }

    fn interval(&mut self) -> Interval {
        self.counted.unwrap_or_else(|| Interval { start: self.home.elapsed(self.host.schedules()), dt: self.dt })
    }

    /// Adds the frame to the elapsed time, once.
    fn count(&mut self) {
        if self.counted.is_none() {
            let interval = self.interval();
            self.home.progress(self.host).elapsed = interval.end();
            self.counted = Some(interval);
            if self.plan.counts_steps {
                let step = self.roster.stepping.step;
                let lost = interval.periods(step).saturating_sub(self.steps_taken.into()) * step.as_nanos();
                let dropped = self.home.dropped(self.host);
                *dropped = dropped.saturating_add(Duration::from_nanos_u128(lost.min(Duration::MAX.as_nanos())));
            }
        }
    }

    /// Runs the fixed phase. Its timers see a clock that stood still for each step that was dropped.
    fn run_steps(&mut self, rounds: &[Round]) {
        let dropped = if self.plan.counts_steps { *self.home.dropped(self.host) } else { Duration::ZERO };
        for step in self.roster.stepping.steps(self.interval()) {
            self.steps_taken += 1;
            self.run_phase(rounds, Some(Interval { start: step.start.saturating_sub(dropped), ..step }));
        }
    }

    /// Runs a phase for the frame, or for one of its steps.
    fn run_phase(&mut self, rounds: &[Round], step: Option<Interval>) {
        for round in rounds {
            if round.follows_commands {
                self.host.play_commands();
            }
            let interval = step.unwrap_or_else(|| self.interval());
            let Rate::Fixed(stepping) = self.roster.groups[round.groups[0]].rate else {
                self.run_turn(round, interval);
                continue;
            };
            for step in stepping.steps(interval) {
                self.run_turn(round, step);
                self.host.play_commands();
            }
        }
        self.host.play_commands();
    }

    fn run_turn(&mut self, round: &Round, interval: Interval) {
        for &group in &round.groups {
            self.roster.groups[group].begin_turn(interval);
        }
        for part in &round.parts {
            match part {
                Part::Alone(job) => self.run_alone(*job),
                Part::Batch(batch) => (self.execute)(BatchCalls::new(self.roster, self.home, self.host, batch)),
            }
        }
    }

    fn run_alone(&mut self, job: usize) {
        let job = &mut self.roster.jobs[job];
        let group = &mut self.roster.groups[job.group];
        let Some(dt) = group.dt.filter(|_| job.is_called(group)) else { return };
        if job.is_exclusive() {
            self.host.play_commands();
        }
        // It can take no `Dt` of its own, so it finds it through `Registry::run`.
        let outer_dt = mem::replace(&mut self.host.clock().dt, dt);
        group.allowed &= call_alone(job, self.host, dt);
        self.host.clock().dt = outer_dt;
        // It may have restored or replaced the registry.
        self.fit();
    }
}

/// A frame that a panic cut short ends too, or its events would fill the queues of the next.
impl Drop for Frame<'_> {
    fn drop(&mut self) {
        self.host.discard_commands();
        self.count();
        if !self.home.is_transient() {
            self.host.end_frame(self.dt);
        }
    }
}
