//! What has been added to a schedule.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::group::Group;
use super::job::{Duty, Job};
use super::order::Order;
use super::phase::Phase;
use super::rate::Stepping;
use crate::system::{Erased, Source};

#[derive(Default)]
pub struct Roster {
    /// In the order added, as are `groups` and `sources`.
    pub(super) jobs: Vec<Job>,
    pub(super) groups: Vec<Group>,
    /// The queue of each cursor.
    pub(super) sources: Vec<Source>,
    /// Of the fixed phase.
    pub(super) stepping: Stepping,
    /// Worked out when it is first asked for after a change.
    order: OnceCell<Order>,
}

impl Roster {
    pub(super) fn push_group(&mut self, phase: Phase) {
        self.groups.push(Group::new(phase, self.jobs.len()..self.jobs.len()));
    }

    pub(super) fn last_group(&mut self) -> &mut Group {
        self.order.take();
        self.groups.last_mut().expect("`add` made a group")
    }

    /// Adds a job to the last group.
    pub(super) fn push_job(&mut self, system: Erased, duty: Duty) {
        self.last_group().jobs.end += 1;
        let job = Job::new(system, duty, self.groups.len() - 1, self.sources.len());
        self.sources.extend(job.sources());
        self.jobs.push(job);
    }

    pub(super) fn jobs_of(&self, group: usize) -> &[Job] {
        &self.jobs[self.groups[group].jobs.clone()]
    }

    pub(super) fn order(&self) -> &Order {
        self.order.get_or_init(|| Order::of(&self.groups, &self.jobs))
    }
}
