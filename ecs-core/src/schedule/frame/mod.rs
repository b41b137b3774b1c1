//! Running one frame: its phases, its steps and its timers.

#![forbid(unsafe_code)]

mod conditions;
mod lending;
mod reactions;

use alloc::boxed::Box;
use core::mem;
use core::time::Duration;

use super::calling::BatchCalls;
use super::group::Turn;
use super::host::Host;
use super::list::SystemList;
use super::matching;
use super::phase::Phase;
use super::plan::{Batch, Part, Plan, Round};
use super::rate::timer_dt;
use super::store::ProgressStore;
use super::task::Duty;
use crate::state::Ending;
use crate::state::progress::{Loan, Running};

/// A way to give each task of a batch its turn.
pub type Executor = fn(BatchCalls<'_>, &Batch);

pub struct Frame<'a> {
    list: &'a mut SystemList,
    plan: &'a Plan,
    store: &'a mut ProgressStore,
    spare_loan: &'a mut Option<Box<Loan>>,
    host: &'a mut dyn Host,
    serial: usize,
    execute: Executor,
    dt: Duration,
    /// The elapsed time before it. It follows the registry until the frame is counted.
    start: Duration,
    /// The registry's, when it was last looked at.
    epoch: Option<usize>,
    /// Whether it has been added to the elapsed time.
    is_counted: bool,
    /// The step that is being taken.
    step: Option<Duration>,
    /// Whether every group of the fixed phase was paused throughout, so that its time stands still.
    is_stalled: bool,
    /// The task that has the whole registry.
    borrower: Option<usize>,
    /// What the system that this frame runs inside was told, if there is one.
    outer: Running,
    ending: Ending,
}

impl<'a> Frame<'a> {
    pub fn new(
        list: &'a mut SystemList,
        plan: &'a Plan,
        store: &'a mut ProgressStore,
        spare_loan: &'a mut Option<Box<Loan>>,
        host: &'a mut dyn Host,
        (serial, execute): (usize, Executor),
        dt: Duration,
    ) -> Self {
        let mut outer = mem::take(host.sources().schedules().running());
        // A system may have moved the registry away in mid-frame.
        if outer.owner.0 == serial || outer.owner.1 != host.address().addr() {
            outer = Running::default();
        }
        close(store, host, Ending::Whole);
        Self {
            list,
            plan,
            store,
            spare_loan,
            host,
            serial,
            execute,
            dt,
            start: Duration::ZERO,
            epoch: None,
            is_counted: false,
            step: None,
            is_stalled: false,
            borrower: None,
            outer,
            ending: Ending::Panic,
        }
    }

    pub fn run(mut self) {
        self.fit();
        self.store.progress(self.host).begin_frame();
        self.list.begin_frame();
        for &group in self.plan.pausable.iter().chain(&self.plan.reactions) {
            self.list.turns[group].is_allowed = false;
        }
        if self.plan.reacts {
            self.apply_early();
        }
        for (phase, rounds) in Phase::ALL.into_iter().zip(&self.plan.rounds) {
            if phase == Phase::FrameEnd {
                self.ask_after_steps(!rounds.is_empty());
                self.count();
            }
            match phase {
                // Events from between frames are reacted to even if the phase is empty.
                Phase::FrameStart => self.run_phase(rounds),
                _ if rounds.is_empty() => {}
                Phase::Fixed => self.run_steps(rounds),
                _ => self.run_phase(rounds),
            }
        }
        self.ending = Ending::Whole;
    }

    /// Finds the progress afresh. User code that had the whole registry may have restored or replaced it.
    fn fit(&mut self) {
        matching::fit(self.list, self.plan, self.store, self.host);
        let epoch = self.host.sources().schedules().epoch();
        if self.epoch.replace(epoch).is_some_and(|last| last != epoch) {
            self.recall_frame();
        }
        if !self.is_counted {
            self.start = self.store.progress(self.host).elapsed;
        }
    }

    /// The `Dt` of the current step, or else of the frame.
    fn turn_dt(&self) -> Duration {
        self.step.unwrap_or(self.dt)
    }

    /// Adds the frame to the elapsed time, once, and leaves it in the registry to be ended. A copy that is made from
    /// here on ends it for itself, and one that is restored has no frame to end, as between frames.
    fn count(&mut self) {
        if mem::replace(&mut self.is_counted, true) {
            return;
        }
        if !self.store.is_transient() {
            self.host.sources().clock().dt = self.dt;
        }
        let progress = self.store.progress(self.host);
        (progress.elapsed, progress.closing) = (self.start.saturating_add(self.dt), Some(self.dt));
        if !self.is_stalled {
            progress.leftover = Some(self.list.stepping.advance(progress.leftover.unwrap_or_default(), self.dt).1);
        }
    }

    fn run_steps(&mut self, rounds: &'a [Round]) {
        let stepping = self.list.stepping;
        let (steps, _) = stepping.advance(self.store.progress(self.host).leftover.unwrap_or_default(), self.dt);
        if steps == 0 {
            self.ask_without_step();
        }
        let mut is_stalled = steps > 0 || self.is_fixed_phase_paused();
        for _ in 0..steps {
            self.step = Some(stepping.step);
            self.store.progress(self.host).begin_step();
            self.run_phase(rounds);
            is_stalled = is_stalled && self.is_fixed_phase_paused();
            self.end_step();
            self.release_queues();
        }
        self.is_stalled = is_stalled;
    }

    /// So that a queue needs room for one step, or one round of reactions, however many a frame has.
    fn release_queues(&mut self) {
        if !self.store.is_transient() {
            self.host.release_queues();
        }
    }

    fn end_step(&mut self) {
        let Some(step) = self.step.take() else { return };
        self.store.with(self.host, |progress, sources| {
            if let Some(closures) = self.plan.closures.map(|slot| &mut progress.systems[slot]) {
                closures.offer_all(sources);
                closures.end_run(sources.clock().now(), sources);
                sources.clock().past += 1;
            }
            progress.end_step(step, sources);
        });
    }

    /// Runs a phase for the frame, or for one of its steps.
    fn run_phase(&mut self, rounds: &'a [Round]) {
        for round in rounds {
            if round.follows_commands {
                self.apply();
            }
            self.begin_turns(round);
            for part in &round.parts {
                match part {
                    &Part::Alone(task) => self.run_alone(task),
                    Part::Batch(batch) => {
                        let dt = self.turn_dt();
                        (self.execute)(BatchCalls::new(self.list, self.store, self.host, &batch.tasks, dt), batch);
                        batch.noted.iter().for_each(|&task| self.note_turn(task));
                    }
                }
            }
        }
        self.apply();
    }

    fn begin_turns(&mut self, round: &Round) {
        let dt = self.turn_dt();
        for &group in &round.with_turns {
            self.list.turns[group] = Turn { dt, runs: true, is_allowed: true };
        }
        for &index in &round.timed {
            let (group, progress) = (&self.list.groups[index], self.store.progress(self.host));
            let clock = if self.step.is_some() { progress.stepped } else { self.start };
            // A system that has joined the group since has been paused for less.
            let slots = self.list.systems_of(index).iter().filter_map(|task| task.slot);
            let paused = slots.map(|slot| progress.systems[slot].paused).max();
            let start = clock.saturating_sub(paused.unwrap_or_default());
            let due = group.period.and_then(|period| timer_dt(period, start, dt));
            self.list.turns[index] = Turn { dt: due.unwrap_or(dt), runs: due.is_some(), is_allowed: true };
        }
    }

    /// Gives a task of a phase that takes the registry its turn.
    fn run_alone(&mut self, index: usize) {
        let task = &self.list.tasks[index];
        let (group, is_condition) = (task.group, task.duty == Duty::Condition);
        if !is_condition && !self.list.turns[group].runs {
            return;
        }
        if task.is_exclusive() {
            self.apply();
            if index == self.list.groups[group].systems.start && self.has_left_state(group) {
                return;
            }
        }
        self.call(index);
        self.note_turn(index);
    }

    /// Calls one task on this thread, unless it is a system whose group does not run.
    fn call(&mut self, index: usize) {
        if self.list.tasks[index].takes_registry() {
            self.call_with_registry(index);
        } else {
            let dt = self.turn_dt();
            BatchCalls::new(self.list, self.store, self.host, &[index], dt).in_order();
        }
    }

    /// Brings the progress up to date with a task's turn. There has been no structural change since.
    fn note_turn(&mut self, index: usize) {
        let task = &self.list.tasks[index];
        if task.duty != Duty::Condition {
            self.note_run(index);
        } else if index + 1 == self.list.groups[task.group].conditions.end {
            self.conclude(task.group);
        }
    }

    /// Uses up what a task's last call was given.
    fn note_run(&mut self, index: usize) {
        let task = &mut self.list.tasks[index];
        let (Some(now), Some(slot), sender) = (task.ran.take(), task.slot, task.group) else { return };
        self.note_sends(sender, slot, |cursor, _| cursor.sent());
        self.store.with(self.host, |progress, sources| progress.systems[slot].end_run(now, sources));
    }

    /// Does what a panic left undone. What the failing system was given is used up, or it could fail on it for ever.
    fn recover(&mut self) {
        self.take_back();
        self.fit();
        for group in 0..self.list.groups.len() {
            self.conclude_despite_panic(group);
            self.list.groups[group].systems.clone().for_each(|task| self.note_run(task));
        }
        self.end_step();
        self.count();
    }
}

/// Ends the frame that the schedule has counted, if the registry still has it.
fn close(store: &mut ProgressStore, host: &mut dyn Host, ending: Ending) {
    if let Some(dt) = store.progress(host).closing.take() {
        store.with(host, |progress, sources| progress.end_frame(dt, sources));
        if !store.is_transient() {
            host.end_frame(dt, ending);
        }
    }
}

/// A frame that a panic cut short ends too, or its events would fill the queues of the next.
impl Drop for Frame<'_> {
    fn drop(&mut self) {
        if self.ending == Ending::Panic {
            self.recover();
            self.host.discard_commands();
        }
        close(self.store, self.host, self.ending);
        self.store.note_wants(self.serial, self.host.sources());
        *self.host.sources().schedules().running() = mem::take(&mut self.outer);
    }
}
