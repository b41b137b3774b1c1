//! What follows from the answers of a group's conditions, which are asked in each of its turns.

use core::ops::Range;

use super::super::list::SystemList;
use super::super::task::Task;
use super::Frame;
use crate::base::queue::{Cursor, Position, Verdict};
use crate::state::progress::{Sent, SystemProgress, forfeit};

fn refuses(condition: &&Task) -> bool {
    condition.answer == Some(false)
}

impl Frame<'_> {
    /// Acts on the answers, once the last condition has given its own.
    pub(super) fn conclude(&mut self, group: usize) {
        let is_allowed = !self.list.conditions_of(group).iter().any(|condition| refuses(&condition));
        self.note_agreement(group, is_allowed);
        if self.list.tasks_of(group).iter().all(|task| task.slot.is_none()) {
            return;
        }
        if !is_allowed {
            self.skip(group, false);
        } else if self.list.is_skipped[group] {
            self.decide(group, Verdict::Taken);
        }
        // A condition that agreed in vain keeps its news for the turn in which the group runs. In a pause, all of them do.
        let is_paused = self.list.conditions_of(group).iter().filter(refuses).any(|task| !task.remembers);
        for index in self.list.groups[group].conditions.clone() {
            if self.list.turns[group].runs || refuses(&&self.list.tasks[index]) && !is_paused {
                self.note_run(index);
            }
            self.list.tasks[index].ran = None;
        }
    }

    fn note_agreement(&mut self, group: usize, is_allowed: bool) {
        self.list.turns[group].is_allowed = is_allowed;
        // Only a group that keeps something between frames has anything to lose by it.
        if self.list.tasks_of(group).iter().any(|task| task.slot.is_some()) {
            self.store.progress(self.host).agreed[group] = is_allowed;
        }
    }

    /// Uses up what a condition that panicked was given, and concludes a group whose batch was cut short.
    pub(super) fn conclude_despite_panic(&mut self, group: usize) {
        let conditions = self.list.groups[group].conditions.clone();
        if let Some(failed) = conditions.clone().find(|&index| self.list.tasks[index].answer.is_none()) {
            self.note_run(failed);
        } else if conditions.last().is_some_and(|last| self.list.tasks[last].ran.is_some()) {
            self.conclude(group);
        }
        self.list.groups[group].conditions.clone().for_each(|index| self.list.tasks[index].ran = None);
    }

    /// Makes a group forfeit its turn.
    ///
    /// If it is not paused but waits for events or removals, its systems get those that the conditions agree to: they
    /// lose the ones that were turned down, unless that was `out_of_turn`, and keep the ones that come next.
    fn skip(&mut self, group: usize, out_of_turn: bool) {
        let waits = !self.is_paused(group, |_| true);
        let has_turns = self.list.groups[group].when.phase().is_some();
        if !has_turns && !out_of_turn && !waits {
            self.spare_all(group, true);
        }
        let (systems, conditions) = (self.list.systems_of(group), self.list.conditions_of(group));
        self.store.with(self.host, |progress, sources| {
            for slot in systems.iter().chain(conditions).filter_map(|task| task.slot) {
                if has_turns || out_of_turn {
                    progress.systems[slot].decide(Verdict::Skipped);
                }
                for nth in 0..progress.systems[slot].cursors.len() {
                    let queue = progress.systems[slot].cursors[nth].queue;
                    let asked =
                        conditions.iter().filter_map(|condition| progress.systems[condition.slot?].cursor(queue));
                    let judged = asked.filter(|cursor| waits && cursor.has_read()).map(Cursor::given).max();
                    let SystemProgress { cursors, last_run, .. } = &mut progress.systems[slot];
                    let cursor = &mut cursors[nth];
                    match judged {
                        Some(_) if out_of_turn => cursor.turn = Verdict::Taken,
                        Some(end) => {
                            cursor.turn = Verdict::Taken;
                            cursor.reopen();
                            forfeit(cursor, end, *last_run, sources);
                        }
                        // What has no turns forfeits at once.
                        None if !has_turns && !out_of_turn => {
                            forfeit(cursor, sources.end_of(queue), *last_run, sources)
                        }
                        None => {}
                    }
                }
            }
        });
        if !core::mem::replace(&mut self.list.is_skipped[group], true) {
            self.list.skipped.push(group);
        }
        self.spare_all(group, false);
    }

    /// Lets a group that has just been refused keep what it should of the events that were sent before.
    fn spare_all(&mut self, group: usize, at_once: bool) {
        let SystemList { tasks, groups, outcomes, .. } = &mut *self.list;
        let mut may_keep_any = true;
        for condition in tasks[groups[group].conditions.clone()].iter().filter(refuses) {
            let outcomes = condition.question.map(|question| &mut outcomes[question]);
            may_keep_any &= outcomes.is_some_and(|outcomes| {
                outcomes.has_refused = true;
                outcomes.has_let_send
            });
        }
        if may_keep_any {
            (0..self.store.progress(self.host).sent.len()).for_each(|sent| self.spare(sent, group, at_once));
        }
    }

    /// Whether a condition of some kind has refused the group without reading any events or removals.
    fn is_paused(&mut self, group: usize, is_of_kind: fn(&Task) -> bool) -> bool {
        let mut refusing = self.list.conditions_of(group).iter().filter(refuses).filter(|task| is_of_kind(task));
        let reads = |cursor: &Cursor| cursor.has_read() || cursor.role.reads();
        refusing.any(|task| {
            task.slot.is_none_or(|slot| !self.store.progress(self.host).systems[slot].cursors.iter().any(reads))
        })
    }

    /// Notes the events that a system has just sent, if its group has conditions. `find` has each queue's end too.
    pub(super) fn note_sends(&mut self, sender: usize, slot: usize, find: fn(&Cursor, Position) -> Range<Position>) {
        if self.list.groups[sender].conditions.is_empty() {
            return;
        }
        let first = self.store.progress(self.host).sent.len();
        self.store.with(self.host, |progress, sources| {
            let first_event = sources.declaration().resources().end;
            for cursor in progress.systems[slot].cursors.iter().filter(|cursor| cursor.queue >= first_event) {
                let (queue, events) = (cursor.queue, find(cursor, sources.end_of(cursor.queue)));
                progress.sent.extend((!events.is_empty()).then_some(Sent { sender, queue, events }));
            }
        });
        let (SystemList { tasks, groups, outcomes, .. }, sent) =
            (&mut *self.list, &self.store.progress(self.host).sent);
        let mut may_be_kept = false;
        for question in tasks[groups[sender].conditions.clone()].iter().filter_map(|condition| condition.question) {
            outcomes[question].has_let_send |= first < sent.len();
            may_be_kept |= outcomes[question].has_refused;
        }
        for sent in (first..sent.len()).filter(|_| may_be_kept) {
            (0..self.list.skipped.len()).for_each(|nth| self.spare(sent, self.list.skipped[nth], false));
        }
    }

    /// After a restore, takes up who had been skipped in the snapshot's frame, and what had been sent. A transient
    /// schedule's events are gone.
    pub(super) fn recall_frame(&mut self) {
        let is_transient = self.store.is_transient();
        let SystemList { tasks, groups, outcomes, skipped, is_skipped, .. } = &mut *self.list;
        let progress = self.store.progress(self.host);
        if is_transient {
            return progress.sent.clear();
        }
        for condition in progress.sent.iter().flat_map(|sent| &tasks[groups[sent.sender].conditions.clone()]) {
            condition.question.inspect(|&question| outcomes[question].has_let_send = true);
        }
        for task in tasks.iter().filter(|task| task.slot.is_some_and(|slot| progress.systems[slot].skipped)) {
            if !core::mem::replace(&mut is_skipped[task.group], true) {
                skipped.push(task.group);
            }
        }
    }

    /// Lets a skipped group keep some events, if their sender has every condition that refused. Those held when it sent
    /// them, so the pause began or ended between the two, and must not cost the group anything. A group that
    /// has no turns forfeits `at_once`, with no verdict.
    fn spare(&mut self, nth: usize, group: usize, at_once: bool) {
        let Sent { sender, queue, events } = self.store.progress(self.host).sent[nth].clone();
        let is_shared = |own: &Task| {
            own.question.is_some() && self.list.conditions_of(sender).iter().any(|other| own.question == other.question)
        };
        if !self.list.conditions_of(group).iter().filter(refuses).all(is_shared) {
            return;
        }
        let progress = self.store.progress(self.host);
        for slot in self.list.tasks_of(group).iter().filter_map(|task| task.slot) {
            let cursors = progress.systems[slot].cursors.iter_mut();
            for cursor in cursors.filter(|cursor| cursor.queue == queue && (at_once || cursor.turn == Verdict::Skipped))
            {
                cursor.pass_to(events.start);
                cursor.owe(events.end);
            }
        }
    }

    /// Whether the change of state that was made just before an exclusive system took its group out of its state.
    pub(super) fn has_left_state(&mut self, group: usize) -> bool {
        for condition in &mut self.list.tasks[self.list.groups[group].conditions.clone()] {
            if condition.state.as_ref().is_some_and(|value| !(value.is_current)(self.host)) {
                (condition.answer, self.list.turns[group].runs) = (Some(false), false);
            }
        }
        if !self.list.turns[group].runs {
            self.conclude(group);
        }
        !self.list.turns[group].runs
    }

    /// Whether, as far as they were last asked, conditions that only look refuse every group of the fixed phase.
    pub(super) fn is_fixed_phase_paused(&mut self) -> bool {
        self.plan.can_stall && self.plan.pausable.iter().all(|&group| self.is_paused(group, Task::only_looks))
    }

    /// In a frame with no step, finds out which groups of the fixed phase are paused, if that matters.
    pub(super) fn ask_without_step(&mut self) {
        for &group in &self.plan.pausable {
            if self.plan.can_stall || self.has_undecided(group) {
                self.ask_out_of_turn(group);
            }
        }
    }

    /// Decides on what was sent outside the steps. A group forfeits it only if it was paused in the frame's last step,
    /// and still is. A reaction has no turns of its own either, and is treated alike.
    pub(super) fn ask_after_steps(&mut self, more_may_come: bool) {
        for &group in self.plan.pausable.iter().chain(&self.plan.reactions) {
            let may_be_paused =
                !self.list.groups[group].conditions.is_empty() && !self.store.progress(self.host).agreed[group];
            let reads = || self.list.tasks_of(group).iter().any(|task| task.remembers);
            if may_be_paused && (more_may_come && reads() || self.has_undecided(group)) {
                self.ask_out_of_turn(group);
            }
        }
    }

    /// Asks the conditions that only look, and uses up nothing of theirs.
    fn ask_out_of_turn(&mut self, group: usize) {
        let mut verdict = Verdict::Taken;
        self.list.turns[group].dt = self.list.stepping.step;
        for index in self.list.groups[group].conditions.clone() {
            if self.list.tasks[index].only_looks() {
                self.call(index);
                self.list.tasks[index].ran = None;
                verdict = if refuses(&&self.list.tasks[index]) { Verdict::Skipped } else { verdict };
            } else if verdict == Verdict::Taken {
                verdict = Verdict::Open;
            }
        }
        self.note_agreement(group, verdict == Verdict::Taken);
        if verdict == Verdict::Skipped {
            self.skip(group, true);
        } else {
            self.decide(group, verdict);
        }
    }

    fn decide(&mut self, group: usize, verdict: Verdict) {
        let progress = self.store.progress(self.host);
        self.list
            .tasks_of(group)
            .iter()
            .filter_map(|task| task.slot)
            .for_each(|slot| progress.systems[slot].decide(verdict));
    }

    /// Whether anything has been sent to the group since its last turn ended.
    fn has_undecided(&mut self, group: usize) -> bool {
        let mut slots = self.list.tasks_of(group).iter().filter_map(|task| task.slot);
        self.store.with(self.host, |progress, sources| {
            slots.any(|slot| {
                progress.systems[slot].cursors.iter().any(|cursor| cursor.from < sources.end_of(cursor.queue))
            })
        })
    }
}
