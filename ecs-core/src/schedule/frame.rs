//! Running one frame: phases, timers, and the moments at which commands are applied.

use core::mem;
use core::time::Duration;

use super::calling::{BatchCalls, call_alone, span};
use super::home::Home;
use super::host::Host;
use super::phase::Phase;
use super::plan::{Part, Round};
use super::rate::Interval;
use super::roster::Roster;

/// A way to give each job of a batch its turn.
pub type Executor = fn(BatchCalls<'_>);

pub struct Frame<'a> {
    roster: &'a mut Roster,
    home: &'a mut Home,
    host: &'a mut dyn Host,
    execute: Executor,
    dt: Duration,
    /// What it covers, once that has been added to the elapsed time.
    counted: Option<Interval>,
}

impl<'a> Frame<'a> {
    pub fn new(
        roster: &'a mut Roster,
        home: &'a mut Home,
        host: &'a mut dyn Host,
        dt: Duration,
        execute: Executor,
    ) -> Self {
        Self { roster, home, host, execute, dt, counted: None }
    }

    pub fn run(mut self, plan: &[Round]) {
        self.fit();
        let mut rounds = plan.iter().peekable();
        for phase in Phase::ALL {
            // The frame counts from `FrameEnd` on, so a snapshot or a restore there acts as one between frames does.
            if phase == Phase::FrameEnd {
                self.count();
            }
            while let Some(round) = rounds.next_if(|round| round.phase == phase) {
                self.run_round(round);
            }
            self.host.play_commands();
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
        }
    }

    fn run_round(&mut self, round: &Round) {
        let interval = self.interval();
        let Some(steps) = self.roster.groups[round.groups[0]].rate.steps(interval) else {
            return self.run_turn(round, interval);
        };
        for _ in 0..steps {
            self.run_turn(round, interval);
            self.host.play_commands();
        }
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
        if let Home::Registry(_) = self.home {
            self.host.end_frame(self.dt);
        }
    }
}
