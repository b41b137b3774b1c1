//! What has been added to a schedule.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::errors::Errors;
use super::group::{Group, Turn, When};
use super::order::Order;
use super::rate::Stepping;
use super::task::{Duty, Task};
use crate::system::Erased;

/// What has come of a question in this frame. Only if both happened did a pause begin or end within it.
#[derive(Clone, Copy, Default)]
pub struct Outcomes {
    pub has_refused: bool,
    pub has_let_send: bool,
}

#[derive(Default)]
pub struct SystemList {
    /// In the order added, as are `groups` and their `turns`.
    pub(super) tasks: Vec<Task>,
    pub(super) groups: Vec<Group>,
    pub(super) turns: Vec<Turn>,
    /// In this frame: the groups with slots that were skipped, as a list and as flags.
    pub(super) skipped: Vec<usize>,
    pub(super) is_skipped: Vec<bool>,
    /// By question.
    pub(super) outcomes: Vec<Outcomes>,
    /// Of the fixed phase.
    pub(super) stepping: Stepping,
    pub(super) errors: Errors,
    /// Worked out when it is first asked for after a change.
    order: OnceCell<Order>,
}

impl SystemList {
    pub(super) fn push_group(&mut self, when: When) {
        self.groups.push(Group::new(when, self.tasks.len()));
        self.turns.push(Turn::default());
        self.is_skipped.push(false);
        self.skipped.reserve(self.groups.len());
    }

    /// Forgets who was skipped, and what came of each question.
    pub(super) fn begin_frame(&mut self) {
        self.outcomes.fill(Outcomes::default());
        self.skipped.drain(..).for_each(|group| self.is_skipped[group] = false);
    }

    pub(super) fn last_group(&mut self) -> &mut Group {
        self.order.take();
        self.groups.last_mut().expect("`add` made a group")
    }

    /// Adds a task to the last group.
    pub(super) fn push_task(&mut self, system: Erased, duty: Duty) {
        self.tasks.push(Task::new(system, duty, self.groups.len() - 1));
        let (end, group) = (self.tasks.len(), self.last_group());
        if duty != Duty::Condition {
            (group.systems.end, group.conditions.start) = (end, end);
        }
        group.conditions.end = end;
    }

    pub(super) fn systems_of(&self, group: usize) -> &[Task] {
        &self.tasks[self.groups[group].systems.clone()]
    }

    pub(super) fn conditions_of(&self, group: usize) -> &[Task] {
        &self.tasks[self.groups[group].conditions.clone()]
    }

    pub(super) fn tasks_of(&self, group: usize) -> &[Task] {
        &self.tasks[self.groups[group].tasks()]
    }

    pub(super) fn order(&self) -> &Order {
        self.order.get_or_init(|| Order::of(&self.groups, &self.tasks))
    }
}
