//! The moments at which commands are applied. Reactions run then too, and states change.

use core::fmt;

use super::super::group::{Turn, When};
use super::super::task::Task;
use super::Frame;
use crate::base::queue::Verdict;
use crate::state::progress::{forfeit, stage};

/// How many rounds of reactions, and how many changes of state, may follow one another.
const MAX_ROUNDS: usize = 64;

/// A chain that doubles would use up the memory long before its last round. So it may grow only to this many events at
/// once, or to four times the capacity or what its first two rounds had.
const MAX_CHAIN: usize = 1 << 20;

impl Frame<'_> {
    /// Applies the commands, and does all that follows from them. Reactions come before a change of state, so that
    /// those of the old state get its last events.
    pub(super) fn apply(&mut self) {
        self.play_commands();
        if !self.plan.reacts {
            return;
        }
        for changes in 0.. {
            self.react();
            if changes == MAX_ROUNDS
                && let Some(state) = self.host.settle_states(false)
            {
                self.too_many_changes(state);
            }
            match self.change_states() {
                Some(state) if changes > MAX_ROUNDS => self.too_many_changes(state),
                Some(_) => {}
                None => return,
            }
        }
    }

    /// Before `FrameStart`: enters the first states, and makes the changes that were set between frames.
    pub(super) fn apply_early(&mut self) {
        let entered = self.catch_up();
        if self.change_states().or(entered).is_some() {
            self.apply();
        }
    }

    fn too_many_changes(&mut self, state: usize) -> ! {
        let state = self.host.sources().declaration().items[state].name;
        panic!(
            "the state `{state}` changed more than {MAX_ROUNDS} times in a row; make sure that its `on_enter` and \
             `on_exit` systems do not keep setting it"
        )
    }

    fn react(&mut self) {
        let mut usual = self.host.sources().capacity();
        for round in 0.. {
            let mut any_ran = false;
            for &group in &self.plan.reactions {
                let When::Event(event, _) = self.list.groups[group].when else { continue };
                let unseen = self.list.groups[group].systems.clone().map(|task| self.unseen(task, event)).max();
                let Some(unseen @ 1..) = unseen else { continue };
                if round < 2 {
                    usual = usual.max(unseen);
                }
                if unseen > MAX_CHAIN.max(usual.saturating_mul(4)) {
                    self.never_ends(event, format_args!("grew to {unseen} events at once"));
                }
                // One that is paused may keep events through any number of rounds.
                if round >= MAX_ROUNDS && self.list.turns[group].is_allowed {
                    self.never_ends(event, format_args!("went on for more than {MAX_ROUNDS} rounds"));
                }
                self.run_triggered(group, Some(event));
                any_ran |= self.list.turns[group].is_allowed;
            }
            if !any_ran {
                return;
            }
            self.release_queues();
        }
    }

    fn never_ends(&mut self, event: usize, how: fmt::Arguments<'_>) -> ! {
        self.plan.reactions.iter().for_each(|&group| self.pass_over_event(group));
        let event = self.host.sources().declaration().items[event].name;
        panic!(
            "the reactions to `{event}` {how}; make sure that a system given to `on_event` does not always send the \
             event that leads back to it"
        )
    }

    /// How many events wait for a system of a reaction.
    fn unseen(&mut self, task: usize, event: usize) -> usize {
        let slot = self.list.tasks[task].slot.expect("a reaction has a slot");
        self.store.with(self.host, |progress, sources| {
            let (Some(cursor), Some(queue)) = (progress.systems[slot].cursor(event), sources.queue(event)) else {
                return 0;
            };
            cursor.reading(false).count(queue.positions()).0
        })
    }

    /// Makes the systems of a reaction give up all that they have not seen of its event.
    fn pass_over_event(&mut self, group: usize) {
        let When::Event(event, _) = self.list.groups[group].when else { return };
        let (end, progress) = (self.host.sources().end_of(event), self.store.progress(self.host));
        for slot in self.list.systems_of(group).iter().filter_map(|task| task.slot) {
            let cursors = progress.systems[slot].cursors.iter_mut();
            cursors.filter(|cursor| cursor.queue == event).for_each(|cursor| cursor.restart_at(end));
        }
    }

    /// Runs a group that is in no phase, and applies its commands. For an event, it runs the systems that have one to see.
    fn run_triggered(&mut self, group: usize, event: Option<usize>) {
        self.list.turns[group] = Turn { dt: self.turn_dt(), runs: true, is_allowed: true };
        let own = &self.list.groups[group];
        let systems = own.systems.clone();
        for index in own.conditions.clone().chain(systems.clone()) {
            let is_system = systems.contains(&index);
            if is_system && !(self.list.turns[group].runs && event.is_none_or(|event| self.unseen(index, event) > 0)) {
                continue;
            }
            if self.list.tasks[index].is_exclusive() {
                self.play_commands();
            }
            // A run uses up what is owed, so it has seen these even if it does not take them as a parameter.
            if let (Some(event), Some(slot), true) = (event, self.list.tasks[index].slot, is_system) {
                let end = self.host.sources().end_of(event);
                let cursors = self.store.progress(self.host).systems[slot].cursors.iter_mut();
                cursors.filter(|cursor| cursor.queue == event).for_each(|cursor| cursor.owe(end));
            }
            self.call(index);
            self.note_turn(index);
        }
        self.play_commands();
    }

    /// Makes the changes that are waiting, and runs `on_exit` and `on_enter`. Returns a state that changed.
    pub(super) fn change_states(&mut self) -> Option<usize> {
        // Those go by what this schedule last saw. So it enters the first state, and follows what another has changed.
        if let Some(state) = self.catch_up() {
            return Some(state);
        }
        let state = self.host.settle_states(true)?;
        self.catch_up();
        Some(state)
    }

    fn catch_up(&mut self) -> Option<usize> {
        let mut changed = None;
        for &group in &self.plan.handlers {
            let own = &self.list.groups[group];
            let Some(value) = own.when.state() else { continue };
            let (state, is_entry, inside) =
                (value.state, own.when.stage() == stage::ENTER, (value.is_current)(self.host));
            let slots = || self.list.tasks_of(group).iter().filter_map(|task| task.slot);
            let systems = &mut self.store.progress(self.host).systems;
            if slots().next().is_none_or(|first| systems[first].inside == inside) {
                continue;
            }
            slots().for_each(|slot| systems[slot].inside = inside);
            if inside != is_entry {
                continue;
            }
            changed = changed.or(Some(state));
            self.store.progress(self.host).behind = true;
            if self.step.is_some() {
                self.store.with(self.host, |progress, sources| {
                    for slot in slots() {
                        let system = &mut progress.systems[slot];
                        system
                            .cursors
                            .iter_mut()
                            .for_each(|cursor| forfeit(cursor, cursor.step_start, system.last_run, sources));
                    }
                });
            }
            self.close_skipped_turns(Verdict::Skipped);
            self.run_triggered(group, None);
            self.close_skipped_turns(Verdict::Taken);
        }
        self.store.progress(self.host).behind = false;
        changed
    }

    /// Carries out a verdict on the turn so far, for the groups that only a state kept out of it and that are now in
    /// theirs. So they get what `on_exit` and `on_enter` send.
    fn close_skipped_turns(&mut self, verdict: Verdict) {
        for &index in &self.list.skipped {
            let holds = |condition: &Task| match &condition.state {
                Some(value) => (value.is_current)(self.host),
                None => condition.answer == Some(true),
            };
            if !self.list.conditions_of(index).iter().all(holds) {
                continue;
            }
            self.store.with(self.host, |progress, sources| {
                for slot in self.list.systems_of(index).iter().filter_map(|task| task.slot) {
                    let system = &mut progress.systems[slot];
                    if system.skipped {
                        system.decide(verdict);
                        system.close_turn(sources);
                        system.decide(Verdict::Skipped);
                    }
                }
            });
        }
    }
}
