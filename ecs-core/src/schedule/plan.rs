//! The order of a frame, worked out once.

use alloc::vec;
use alloc::vec::Vec;

use super::Phase;
#[cfg(feature = "rayon")]
use super::graph::Graph;
use super::group::Group;
use super::job::{Job, Kind};

/// Groups of one phase whose turns begin together: one fixed group, or any number of others.
pub struct Pass {
    pub phase: Phase,
    pub groups: Vec<usize>,
    pub parts: Vec<Part>,
}

pub enum Part {
    /// A job that takes the registry. It can see the schedule's progress, so it runs alone even if it only reads.
    Alone(usize),
    Batch(Batch),
}

/// Jobs with no structural change between them.
pub struct Batch {
    /// In the order that `run` takes them; none comes twice.
    pub jobs: Vec<usize>,
    /// Made by the first `par_run`.
    #[cfg(feature = "rayon")]
    pub graph: Option<Graph>,
}

/// The passes of a frame, for groups that run in `order`.
pub fn plan<R>(jobs: &[Job<R>], groups: &[Group], order: &[usize]) -> Vec<Pass> {
    // An exclusive system may rewind the time, so timers after it are read afresh.
    let ends_pass = |group: &Group| group.is_fixed() || jobs[group.jobs.clone()].iter().any(Job::is_exclusive);
    let passes = order.chunk_by(|&first, &second| {
        let (first, second) = (&groups[first], &groups[second]);
        first.phase == second.phase && !ends_pass(first) && !second.is_fixed()
    });
    let pass = |members: &[usize]| {
        let mut sequence: Vec<usize> = vec![];
        for group in members.iter().map(|&group| &groups[group]) {
            let is_condition = |&job: &usize| jobs[job].kind == Kind::Condition;
            sequence.extend(group.jobs.clone().filter(is_condition));
            sequence.extend(group.jobs.clone().filter(|job| !is_condition(job)));
        }
        Pass { phase: groups[members[0]].phase, groups: members.to_vec(), parts: parts(jobs, &sequence) }
    };
    passes.map(pass).collect()
}

fn parts<R>(jobs: &[Job<R>], sequence: &[usize]) -> Vec<Part> {
    let runs = sequence.chunk_by(|&first, &second| !jobs[first].takes_registry() && !jobs[second].takes_registry());
    let part = |run: &[usize]| match *run {
        [job] if jobs[job].takes_registry() => Part::Alone(job),
        _ => Part::Batch(Batch {
            jobs: run.to_vec(),
            #[cfg(feature = "rayon")]
            graph: None,
        }),
    };
    runs.map(part).collect()
}
