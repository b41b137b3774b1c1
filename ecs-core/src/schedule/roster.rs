//! What has been added to a schedule.

use alloc::vec::Vec;
use core::cell::OnceCell;
use core::ops::Range;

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
    /// The component of each `MissedChanges`, and of each `KeptRemovals`.
    pub(super) watches: Vec<usize>,
    pub(super) keeps: Vec<usize>,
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
        let mut job = Job::new(system, duty, self.groups.len() - 1, self.sources.len());
        self.sources.extend(job.sources());
        let first = self.watches.len();
        for component in job.singles.iter().flat_map(|single| single.access.watched()) {
            if !self.watches[first..].contains(&component) {
                self.watches.push(component);
            }
        }
        job.watches = first..self.watches.len();
        job.remembers = !job.cursors.is_empty() || !job.watches.is_empty();
        self.jobs.push(job);
    }

    /// Has the systems of the last group keep removals.
    pub(super) fn keep_removals(&mut self) {
        let jobs = self.last_group().jobs.clone();
        for job in self.jobs[jobs].iter_mut().filter(|job| job.duty != Duty::Condition && job.keeps.is_empty()) {
            let first = self.keeps.len();
            self.keeps.extend(job.sources().filter(|source| source.is_log).map(|source| source.id));
            job.keeps = first..self.keeps.len();
        }
    }

    pub(super) fn cursors_of(&self, group: usize) -> Range<usize> {
        let jobs = self.jobs_of(group);
        jobs[0].cursors.start..jobs[jobs.len() - 1].cursors.end
    }

    pub(super) fn has_conditions(&self, group: usize) -> bool {
        self.jobs_of(group).iter().any(|job| job.duty == Duty::Condition)
    }

    pub(super) fn jobs_of(&self, group: usize) -> &[Job] {
        &self.jobs[self.groups[group].jobs.clone()]
    }

    pub(super) fn order(&self) -> &Order {
        self.order.get_or_init(|| Order::of(&self.groups, &self.jobs))
    }
}
