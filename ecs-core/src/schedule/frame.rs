//! Running one frame: phases, timers, and the moments at which commands are applied.

use core::mem;
use core::time::Duration;

use super::keeper::Keeper;
use super::plan::{Batch, Part, Pass};
use super::rate::Interval;
use super::turns::Turns;
use super::{Phase, Schedule};
use crate::base::unwind::finally;
use crate::declare::Declared;
use crate::state::core_mut;

/// A way to give each job of a batch its turn.
pub type Executor<R> = fn(Turns<'_, R>, &Batch);

pub fn run<R: Declared>(schedule: &mut Schedule<R>, registry: &mut R, dt: Duration, execute: Executor<R>) {
    // The plan is read while the rest of the schedule changes, and goes back even if a system panics.
    let plan = schedule.take_plan();
    let frame = Frame { schedule, registry, execute, dt, counted: None };
    let mut state = finally((frame, plan), |(frame, plan)| {
        frame.schedule.plan = Some(mem::take(plan));
        frame.end();
    });
    let (frame, plan) = &mut *state;
    frame.run(plan);
}

struct Frame<'a, R: 'static> {
    schedule: &'a mut Schedule<R>,
    registry: &'a mut R,
    execute: Executor<R>,
    dt: Duration,
    /// What it covers, once that has been added to the elapsed time.
    counted: Option<Interval>,
}

impl<R: Declared> Frame<'_, R> {
    fn run(&mut self, plan: &[Pass]) {
        self.fit();
        let mut passes = plan.iter().peekable();
        for phase in Phase::ALL {
            // The frame counts from `FrameEnd` on, so a snapshot or a restore there acts as one between frames does.
            if phase == Phase::FrameEnd {
                self.count();
            }
            while let Some(pass) = passes.next_if(|pass| pass.phase == phase) {
                self.run_pass(pass, self.interval());
            }
            core_mut(self.registry).play_commands();
        }
    }

    /// A frame that a panic cut short ends too, or its events would fill the queues of the next.
    fn end(&mut self) {
        core_mut(self.registry).discard_commands();
        self.count();
        if let Keeper::Registry(_) = self.schedule.keeper {
            core_mut(self.registry).end_frame(self.dt);
        }
    }

    fn fit(&mut self) {
        self.schedule.keeper.fit(self.registry, &self.schedule.jobs, &self.schedule.sources);
    }

    fn interval(&self) -> Interval {
        self.counted.unwrap_or_else(|| Interval { start: self.schedule.keeper.elapsed(self.registry), dt: self.dt })
    }

    /// Adds the frame to the elapsed time, once.
    fn count(&mut self) {
        if self.counted.is_none() {
            let interval = self.interval();
            self.schedule.keeper.progress(self.registry).elapsed = interval.end();
            self.counted = Some(interval);
        }
    }

    fn run_pass(&mut self, pass: &Pass, interval: Interval) {
        let Some(steps) = self.schedule.groups[pass.groups[0]].rate.steps(interval) else {
            return self.run_turn(pass, interval);
        };
        for _ in 0..steps {
            self.run_turn(pass, interval);
            core_mut(self.registry).play_commands();
        }
    }

    fn run_turn(&mut self, pass: &Pass, interval: Interval) {
        for &group in &pass.groups {
            self.schedule.groups[group].begin_turn(interval);
        }
        for part in &pass.parts {
            match part {
                Part::Alone(job) => self.run_alone(*job),
                Part::Batch(batch) => (self.execute)(Turns::new(self.schedule, self.registry, batch), batch),
            }
        }
    }

    fn run_alone(&mut self, job: usize) {
        let job = &mut self.schedule.jobs[job];
        let group = &mut self.schedule.groups[job.group];
        let Some(dt) = group.dt.filter(|_| job.is_called(group)) else { return };
        let core = core_mut(self.registry);
        if job.is_exclusive() {
            core.play_commands();
        }
        // It can take no `Dt` of its own, so it finds it through `Registry::run`.
        let (now, outer_dt) = (core.clock.now(), mem::replace(&mut core.clock.dt, dt));
        // SAFETY: the whole registry is borrowed exclusively, and this is the schedule's thread.
        group.allowed &= unsafe { job.take_turn(self.registry, group, now, &mut 0, &mut []) };
        core_mut(self.registry).clock.dt = outer_dt;
        // It may have restored or replaced the registry.
        self.fit();
    }
}
