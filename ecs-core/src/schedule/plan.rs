//! The order of a frame, worked out once.

use alloc::vec;
use alloc::vec::Vec;

#[cfg(feature = "rayon")]
use super::graph::Graph;
use super::job::{Duty, Job};
use super::phase::Phase;
use super::rate::Rate;
use super::roster::Roster;

pub struct Plan {
    /// By the place of their phase.
    rounds: [Vec<Round>; Phase::ALL.len()],
    /// Whether a timer counts the time of the fixed phase's steps.
    pub counts_steps: bool,
}

/// Groups of one phase whose turns begin together.
pub struct Round {
    /// Whether commands are applied first, because a label puts its first group after one that queues some.
    pub follows_commands: bool,
    pub groups: Vec<usize>,
    /// Those of them that have conditions, and are not due in every frame.
    pub pausable: Vec<usize>,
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

impl Plan {
    /// Panics if the labels cannot be obeyed.
    #[track_caller]
    pub fn of(roster: &Roster) -> Self {
        let (order, groups) = (roster.order(), &roster.groups);
        if let Some(fault) = &order.fault {
            panic!("{fault}");
        }
        let counts_steps =
            groups.iter().any(|group| group.phase == Phase::Fixed && matches!(group.rate, Rate::Every(_)));
        let mut plan = Self { rounds: Default::default(), counts_steps };
        // The groups whose commands may still be queued, and whether the last round can take another group.
        let (mut queuing, mut open) = (vec![], false);
        for &index in &order.groups {
            let (group, jobs) = (&groups[index], roster.jobs_of(index));
            let rounds = &mut plan.rounds[group.phase as usize];
            let follows_commands = order.leaders[index].iter().any(|leader| queuing.contains(leader));
            if follows_commands {
                queuing.clear();
            }
            match rounds.last_mut() {
                Some(round) if open && !follows_commands => round.groups.push(index),
                _ => rounds.push(Round { follows_commands, groups: vec![index], pausable: vec![], parts: vec![] }),
            }
            // An exclusive system may rewind the time, so timers after it are read afresh.
            open = !jobs.iter().any(Job::is_exclusive);
            if jobs.iter().any(Job::takes_commands) {
                queuing.push(index);
            }
        }
        let has_timer = |group: usize| groups[group].phase == Phase::Fixed || groups[group].rate.period().is_some();
        for round in plan.rounds.iter_mut().flatten() {
            round
                .pausable
                .extend(round.groups.iter().filter(|&&group| has_timer(group) && roster.has_conditions(group)));
            round.parts = parts(roster, &round.groups);
        }
        plan
    }

    pub fn rounds(&self, phase: Phase) -> &[Round] {
        &self.rounds[phase as usize]
    }

    /// Makes the graphs that it lacks.
    #[cfg(feature = "rayon")]
    pub fn add_graphs(&mut self, roster: &Roster, strategies: &[crate::base::strategy::StrategyName]) {
        for part in self.rounds.iter_mut().flatten().flat_map(|round| &mut round.parts) {
            if let Part::Batch(Batch { jobs, graph: graph @ None }) = part {
                let jobs = Vec::from_iter(jobs.iter().map(|&job| &roster.jobs[job]));
                let tracked = Vec::from_iter((0..strategies.len()).filter(|&id| strategies[id].tracked));
                *graph = Some(Graph::new(&jobs, &roster.order().leaders, &tracked));
            }
        }
    }
}

fn parts(Roster { jobs, groups, .. }: &Roster, members: &[usize]) -> Vec<Part> {
    let mut sequence: Vec<usize> = vec![];
    for group in members.iter().map(|&group| &groups[group]) {
        let is_condition = |&job: &usize| jobs[job].duty == Duty::Condition;
        sequence.extend(group.jobs.clone().filter(is_condition));
        sequence.extend(group.jobs.clone().filter(|job| !is_condition(job)));
    }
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
