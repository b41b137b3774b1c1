//! What has been added to a schedule.

use alloc::vec::Vec;
use core::cell::OnceCell;
use core::ops::Range;

use super::group::Group;
use super::order::Order;
use super::phase::Phase;
use super::rate::Stepping;
use super::task::{Duty, Task};
use crate::system::{Erased, Source};

#[derive(Default)]
pub struct SystemList {
    /// In the order added, as are `groups` and `sources`.
    pub(super) tasks: Vec<Task>,
    pub(super) groups: Vec<Group>,
    /// The queue of each cursor.
    pub(super) sources: Vec<Source>,
    /// The component of each `MissedChanges`, and of each `KeptRemovals`.
    pub(super) watches: Vec<usize>,
    pub(super) keeps: Vec<usize>,
    /// Of the fixed phase.
    pub(super) stepping: Stepping,
    /// Worked out when it is first asked for after a change.
    order: OnceCell<Order>,
}

impl SystemList {
    pub(super) fn push_group(&mut self, phase: Phase) {
        self.groups.push(Group::new(phase, self.tasks.len()..self.tasks.len()));
    }

    pub(super) fn last_group(&mut self) -> &mut Group {
        self.order.take();
        self.groups.last_mut().expect("`add` made a group")
    }

    /// Adds a task to the last group.
    pub(super) fn push_task(&mut self, system: Erased, duty: Duty) {
        self.last_group().tasks.end += 1;
        let mut task = Task::new(system, duty, self.groups.len() - 1, self.sources.len());
        self.sources.extend(task.sources());
        let first = self.watches.len();
        for component in task.singles.iter().flat_map(|single| single.access.watched()) {
            if !self.watches[first..].contains(&component) {
                self.watches.push(component);
            }
        }
        task.watches = first..self.watches.len();
        task.remembers = !task.cursors.is_empty() || !task.watches.is_empty();
        self.tasks.push(task);
    }

    /// Has the systems of the last group keep removals.
    pub(super) fn keep_removals(&mut self) {
        let tasks = self.last_group().tasks.clone();
        for task in self.tasks[tasks].iter_mut().filter(|task| task.duty != Duty::Condition && task.keeps.is_empty()) {
            let first = self.keeps.len();
            self.keeps.extend(task.sources().filter(|source| source.is_log).map(|source| source.id));
            task.keeps = first..self.keeps.len();
        }
    }

    pub(super) fn cursors_of(&self, group: usize) -> Range<usize> {
        let tasks = self.tasks_of(group);
        tasks[0].cursors.start..tasks[tasks.len() - 1].cursors.end
    }

    pub(super) fn has_conditions(&self, group: usize) -> bool {
        self.tasks_of(group).iter().any(|task| task.duty == Duty::Condition)
    }

    pub(super) fn tasks_of(&self, group: usize) -> &[Task] {
        &self.tasks[self.groups[group].tasks.clone()]
    }

    pub(super) fn order(&self) -> &Order {
        self.order.get_or_init(|| Order::of(&self.groups, &self.tasks))
    }
}
