//! The order of a frame, worked out once.

use alloc::vec;
use alloc::vec::Vec;

#[cfg(feature = "rayon")]
use super::graph::Graph;
use super::group::Group;
use super::job::{Duty, Job};
use super::phase::Phase;
use super::roster::Roster;

/// Groups of one phase whose turns begin together: one fixed group, or any number of others.
pub struct Round {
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

/// The rounds of a frame.
pub fn plan(Roster { jobs, groups, order, .. }: &Roster) -> Vec<Round> {
    // An exclusive system may rewind the time, so timers after it are read afresh.
    let ends_round = |group: &Group| group.is_fixed() || jobs[group.jobs.clone()].iter().any(Job::is_exclusive);
    let rounds = order.chunk_by(|&first, &second| {
        let (first, second) = (&groups[first], &groups[second]);
        first.phase == second.phase && !ends_round(first) && !second.is_fixed()
    });
    let round = |members: &[usize]| {
        let mut sequence: Vec<usize> = vec![];
        for group in members.iter().map(|&group| &groups[group]) {
            let is_condition = |&job: &usize| jobs[job].duty == Duty::Condition;
            sequence.extend(group.jobs.clone().filter(is_condition));
            sequence.extend(group.jobs.clone().filter(|job| !is_condition(job)));
        }
        Round { phase: groups[members[0]].phase, groups: members.to_vec(), parts: parts(jobs, &sequence) }
    };
    rounds.map(round).collect()
}

fn parts(jobs: &[Job], sequence: &[usize]) -> Vec<Part> {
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

/// Makes the graphs that a plan lacks.
#[cfg(feature = "rayon")]
pub fn add_graphs(plan: &mut [Round], roster: &Roster, strategies: &[crate::base::strategy::StrategyName]) {
    for part in plan.iter_mut().flat_map(|round| &mut round.parts) {
        if let Part::Batch(Batch { jobs, graph: graph @ None }) = part {
            let tracked = Vec::from_iter((0..strategies.len()).filter(|&id| strategies[id].tracked));
            *graph = Some(Graph::new(&Vec::from_iter(jobs.iter().map(|&job| &roster.jobs[job])), &tracked));
        }
    }
}
