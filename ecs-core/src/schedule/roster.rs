//! What has been added to a schedule.

use alloc::vec::Vec;

use super::group::Group;
use super::job::{Duty, Job};
use super::phase::Phase;
use crate::system::{Erased, Source};

#[derive(Default)]
pub struct Roster {
    /// In the order added, as are `groups` and `sources`.
    pub(super) jobs: Vec<Job>,
    pub(super) groups: Vec<Group>,
    /// The queue of each cursor.
    pub(super) sources: Vec<Source>,
    /// The groups in the order that they run.
    pub(super) order: Vec<usize>,
}

impl Roster {
    pub(super) fn push_group(&mut self, phase: Phase) {
        self.groups.push(Group::new(phase, self.jobs.len()..self.jobs.len()));
        self.place_last_group();
    }

    pub(super) fn last_group(&mut self) -> &mut Group {
        self.groups.last_mut().expect("`add` made a group")
    }

    /// Adds a job to the last group.
    pub(super) fn push_job(&mut self, system: Erased, duty: Duty) {
        self.last_group().jobs.end += 1;
        let job = Job::new(system, duty, self.groups.len() - 1, self.sources.len());
        self.sources.extend(job.sources());
        self.jobs.push(job);
    }

    pub(super) fn place_last_group(&mut self) {
        let last = self.groups.len() - 1;
        let rank = |group: usize| (self.groups[group].phase, self.groups[group].priority);
        self.order.retain(|&group| group != last);
        self.order.insert(self.order.partition_point(|&group| rank(group) <= rank(last)), last);
    }
}
