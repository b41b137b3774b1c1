//! Giving the whole registry to a system or a queued closure, along with its `Dt` and its read positions.
//!
//! The registry gets a copy of the positions. The originals move on before the call, so a snapshot that the system
//! takes shows it as having run.

use core::mem;
use core::time::Duration;

use super::super::calling::call_alone;
use super::super::errors::Errors;
use super::super::task::Duty;
use super::Frame;
use crate::state::progress::{Running, SystemProgress};

impl Frame<'_> {
    pub(super) fn call_with_registry(&mut self, index: usize) {
        let task = &self.list.tasks[index];
        let (slot, group, is_condition) = (task.slot.expect("it remembers"), task.group, task.duty == Duty::Condition);
        self.lend(Some(slot), self.list.turns[group].dt);
        let now = self.store.with(self.host, |progress, sources| {
            sources.clock().past += 1;
            let (own, now) = (&mut progress.systems[slot], sources.clock().now());
            own.offer_all(sources);
            // What a condition was given is used up only when its group's other conditions have answered.
            if !is_condition {
                own.end_run(now, sources);
            }
            now
        });
        let task = &mut self.list.tasks[index];
        (task.ran, task.answer, self.borrower) = (is_condition.then_some(now), None, Some(index));
        call_alone(task, &mut self.list.turns[group], self.host);
        self.take_back();
        self.fit();
        self.report_commands();
        Errors::deliver(self.list.errors.handler.as_deref_mut(), &mut self.list.tasks[index]);
    }

    /// Applies the queued commands, and nothing else. A closure among them is like an exclusive system.
    pub(super) fn play_commands(&mut self) {
        if self.host.has_commands() {
            self.lend(self.plan.closures.filter(|_| self.step.is_some()), self.turn_dt());
            self.host.play_commands();
            self.take_back();
            self.fit();
            self.report_commands();
        }
    }

    fn lend(&mut self, slot: Option<usize>, dt: Duration) {
        let loan = slot.map(|slot| {
            let mut loan = self.spare_loan.take().unwrap_or_default();
            loan.place.copy_place_from(&self.store.progress(self.host).systems[slot]);
            loan.epoch = self.host.sources().schedules().epoch();
            loan
        });
        let (owner, has_handler) = ((self.serial, self.host.address().addr()), self.list.errors.handler.is_some());
        *self.host.sources().schedules().running() = Running { owner, dt: Some(dt), has_handler, loan };
    }

    /// Ends the loan, and notes how far the borrower read, unless the registry is no longer the one that it was given.
    pub(super) fn take_back(&mut self) {
        let schedules = self.host.sources().schedules();
        let (running, epoch) = (mem::take(schedules.running()), schedules.epoch());
        let is_current =
            running.loan.as_ref().is_some_and(|loan| loan.epoch == epoch && running.owner.0 == self.serial);
        if let Some(index) = self.borrower.take() {
            let is_current = is_current && self.store.progress(self.host).plan == self.plan.serial;
            match running.loan.as_ref().filter(|_| is_current) {
                Some(loan) => self.note_loan(index, &loan.place),
                None => self.list.tasks[index].ran = None,
            }
        }
        *self.spare_loan = running.loan.or(self.spare_loan.take());
    }

    fn note_loan(&mut self, index: usize, copy: &SystemProgress) {
        let task = &self.list.tasks[index];
        let (slot, is_system) = (task.slot.expect("it remembers"), task.duty != Duty::Condition);
        if is_system {
            self.note_sends(task.group, slot, |cursor, end| cursor.from..end);
        }
        let now = self.host.sources().clock().now();
        let own = &mut self.store.progress(self.host).systems[slot];
        for (own, copy) in own.cursors.iter().zip(&copy.cursors).filter(|(_, copy)| copy.has_read()) {
            own.reading(false).note_read(copy.given());
        }
        if is_system {
            own.move_cursors();
            own.last_run = now;
        }
        self.host.sources().clock().past += 1;
    }

    fn report_commands(&mut self) {
        self.host.sources().schedules().take_reports(&mut self.list.errors.reports);
        self.list.errors.deliver_reports();
    }
}
