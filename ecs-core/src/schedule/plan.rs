//! The order of a frame, worked out once.

use alloc::vec;
use alloc::vec::Vec;

#[cfg(feature = "rayon")]
use super::graph::Graph;
use super::list::SystemList;
use super::phase::Phase;
use super::rate::Rate;
use super::task::{Duty, Task};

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
    /// A task that takes the registry. It can see the schedule's progress, so it runs alone even if it only reads.
    Alone(usize),
    Batch(Batch),
}

/// Tasks with no structural change between them.
pub struct Batch {
    /// In the order that `run` takes them; none comes twice.
    pub tasks: Vec<usize>,
    /// Made by the first `par_run`.
    #[cfg(feature = "rayon")]
    pub graph: Option<Graph>,
}

impl Plan {
    /// Panics if the labels cannot be obeyed.
    #[track_caller]
    pub fn of(list: &SystemList) -> Self {
        let (order, groups) = (list.order(), &list.groups);
        if let Some(fault) = &order.fault {
            panic!("{fault}");
        }
        let counts_steps =
            groups.iter().any(|group| group.phase == Phase::Fixed && matches!(group.rate, Rate::Every(_)));
        let mut plan = Self { rounds: Default::default(), counts_steps };
        // The groups whose commands may still be queued, and whether the last round can take another group.
        let (mut queuing, mut open) = (vec![], false);
        for &index in &order.groups {
            let (group, tasks) = (&groups[index], list.tasks_of(index));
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
            open = !tasks.iter().any(Task::is_exclusive);
            if tasks.iter().any(Task::takes_commands) {
                queuing.push(index);
            }
        }
        let has_timer = |group: usize| groups[group].phase == Phase::Fixed || groups[group].rate.period().is_some();
        for round in plan.rounds.iter_mut().flatten() {
            round.pausable.extend(round.groups.iter().filter(|&&group| has_timer(group) && list.has_conditions(group)));
            round.parts = parts(list, &round.groups);
        }
        plan
    }

    pub fn rounds(&self, phase: Phase) -> &[Round] {
        &self.rounds[phase as usize]
    }

    /// Makes the graphs that it lacks.
    #[cfg(feature = "rayon")]
    pub fn add_graphs(&mut self, list: &SystemList, strategies: &[crate::base::strategy::StrategyName]) {
        for part in self.rounds.iter_mut().flatten().flat_map(|round| &mut round.parts) {
            if let Part::Batch(Batch { tasks, graph: graph @ None }) = part {
                let tasks = Vec::from_iter(tasks.iter().map(|&task| &list.tasks[task]));
                let tracked = Vec::from_iter((0..strategies.len()).filter(|&id| strategies[id].tracked));
                *graph = Some(Graph::new(&tasks, &list.order().leaders, &tracked));
            }
        }
    }
}

fn parts(SystemList { tasks, groups, .. }: &SystemList, members: &[usize]) -> Vec<Part> {
    let mut sequence: Vec<usize> = vec![];
    for group in members.iter().map(|&group| &groups[group]) {
        let is_condition = |&task: &usize| tasks[task].duty == Duty::Condition;
        sequence.extend(group.tasks.clone().filter(is_condition));
        sequence.extend(group.tasks.clone().filter(|task| !is_condition(task)));
    }
    let runs = sequence.chunk_by(|&first, &second| !tasks[first].takes_registry() && !tasks[second].takes_registry());
    let part = |run: &[usize]| match *run {
        [task] if tasks[task].takes_registry() => Part::Alone(task),
        _ => Part::Batch(Batch {
            tasks: run.to_vec(),
            #[cfg(feature = "rayon")]
            graph: None,
        }),
    };
    runs.map(part).collect()
}
