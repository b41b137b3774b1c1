//! The order of a frame, worked out once.

use alloc::vec;
use alloc::vec::Vec;

#[cfg(feature = "rayon")]
use super::graph::Graph;
use super::group::When;
use super::host::Host;
use super::list::SystemList;
use super::phase::Phase;
use super::task::{Duty, Task};
use crate::base::serial::serial;
use crate::base::sorted::find_or_insert;

#[derive(Default)]
pub struct Plan {
    /// Tells it from every other plan.
    pub serial: usize,
    /// By phase.
    pub rounds: [Vec<Round>; Phase::ALL.len()],
    /// In order: the groups that run on an event, and those that run on leaving or entering a state.
    pub reactions: Vec<usize>,
    pub handlers: Vec<usize>,
    /// The groups of the fixed phase that have conditions.
    pub pausable: Vec<usize>,
    /// Whether the fixed phase can be paused whole: each of its groups has a condition that only looks.
    pub can_stall: bool,
    /// Whether anything but commands may wait for the moments when those are applied.
    pub reacts: bool,
    /// The slot of the closures that are queued in the fixed phase, which read as one system. It is the last.
    pub closures: Option<usize>,
}

/// Groups of one phase whose turns begin together.
#[derive(Default)]
pub struct Round {
    /// Whether commands are applied first, because a label puts its first group after one that may leave work for then.
    pub follows_commands: bool,
    pub groups: Vec<usize>,
    /// Those of them that have a task that is not plain, and those that have timers.
    pub with_turns: Vec<usize>,
    pub timed: Vec<usize>,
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
    /// Those whose runs need noting afterwards: the systems with slots, and each group's last condition.
    pub noted: Vec<usize>,
    /// Made by the first `par_run`.
    #[cfg(feature = "rayon")]
    pub graph: Option<Graph>,
}

impl Plan {
    /// Also gives the tasks their slots. Panics if the labels cannot be obeyed.
    #[track_caller]
    pub fn of(list: &mut SystemList, host: &mut dyn Host) -> Self {
        if let Some(fault) = &list.order().fault {
            panic!("{fault}");
        }
        number_questions(list);
        let (slots, mut plan) = (give_slots(list), Self { serial: serial().get(), ..Self::default() });
        let (order, groups) = (list.order(), &list.groups);

        // Writing one of these leaves work for the moment when commands are applied, as queueing one does.
        let mut awaited = Vec::from_iter(host.sources().declaration().resources().filter(|&id| host.is_state(id)));
        for group in groups {
            if let When::Event(id, _) = group.when {
                find_or_insert(&mut awaited, |&id| id, id);
            }
        }
        plan.reacts = !awaited.is_empty();
        let leaves_work = |task: &Task| task.takes_commands() || awaited.iter().any(|&id| task.writes(id));

        // Stretches between such moments are counted from 1. Each gate has the last in which a group before it left work.
        let (mut stretch, mut work, mut open) = (1, vec![0; order.gates.len()], false);
        for &index in &order.groups {
            let (group, tasks) = (&groups[index], list.tasks_of(index));
            let rounds = match group.when {
                When::Phase(phase) => &mut plan.rounds[phase as usize],
                When::Event(..) => {
                    plan.reactions.push(index);
                    continue;
                }
                When::Exit(..) | When::Enter(..) => {
                    plan.handlers.push(index);
                    continue;
                }
            };
            let follows_commands = order.waits[index].iter().any(|&gate| work[gate] == stretch);
            stretch += usize::from(follows_commands);
            if !open || follows_commands || rounds.is_empty() {
                rounds.push(Round { follows_commands, ..Round::default() });
            }
            let round = rounds.last_mut().expect("there is one");
            round.groups.push(index);
            round.with_turns.extend(tasks.iter().any(|task| !task.is_plain).then_some(index));
            round.timed.extend(group.period.map(|_| index));
            // An exclusive system may rewind the time, so timers after it are read afresh.
            open = !tasks.iter().any(Task::is_exclusive);
            if tasks.iter().any(leaves_work) {
                order.opens[index].iter().for_each(|&gate| work[gate] = stretch);
            }
        }
        plan.rounds.iter_mut().flatten().for_each(|round| round.parts = parts(list, &round.groups));

        let stepping = || plan.rounds[Phase::Fixed as usize].iter().flat_map(|round| &round.groups).copied();
        let mut in_steps = stepping().chain(plan.reactions.iter().chain(&plan.handlers).copied());
        let has_steps = stepping().next().is_some();
        let queues_closures = has_steps && in_steps.any(|group| list.tasks_of(group).iter().any(Task::takes_commands));
        let can_stall = has_steps && stepping().all(|group| list.conditions_of(group).iter().any(Task::only_looks));
        let pausable = stepping().filter(|&group| !groups[group].conditions.is_empty()).collect();
        drop(in_steps);
        Self { closures: queues_closures.then_some(slots), can_stall, pausable, ..plan }
    }

    /// Makes the graphs that it lacks.
    #[cfg(feature = "rayon")]
    pub fn add_graphs(&mut self, list: &SystemList, strategies: &[crate::base::strategy::StrategyName]) {
        for part in self.rounds.iter_mut().flatten().flat_map(|round| &mut round.parts) {
            if let Part::Batch(Batch { tasks, graph: graph @ None, .. }) = part {
                *graph = Some(Graph::new(tasks, list, strategies));
            }
        }
    }
}

/// Gives a slot to each task that has anything to keep between frames, and returns their number.
fn give_slots(list: &mut SystemList) -> usize {
    let mut slots = 0;
    for task in &mut list.tasks {
        let group = &list.groups[task.group];
        let group_has_state = group.when.phase().is_none() || group.period.is_some() && !group.conditions.is_empty();
        task.slot = (task.remembers || group_has_state && task.duty != Duty::Condition).then_some(slots);
        task.is_plain = task.slot.is_none() && group.period.is_none() && group.conditions.is_empty();
        slots += usize::from(task.slot.is_some());
    }
    slots
}

/// Gives one number to the conditions that are the same function, or `in_state` of the same value. A closure with
/// captures gets none, as others of its type may have captured something else.
fn number_questions(list: &mut SystemList) {
    let (mut firsts, mut count) = (Vec::<(_, Vec<usize>)>::new(), 0);
    for index in 0..list.tasks.len() {
        let task = &list.tasks[index];
        if task.duty != Duty::Condition || task.system.captures && task.state.is_none() {
            continue;
        }
        let firsts = &mut find_or_insert(&mut firsts, |first| first.0, (task.system.type_id, vec![])).1;
        let same = firsts.iter().map(|&first| &list.tasks[first]).find(|first| first.state == task.state);
        let question = same.and_then(|first| first.question).unwrap_or(count);
        if question == count {
            firsts.push(index);
            count += 1;
        }
        list.tasks[index].question = Some(question);
    }
    list.outcomes.resize(count, Default::default());
}

fn parts(SystemList { tasks, groups, .. }: &SystemList, members: &[usize]) -> Vec<Part> {
    let in_order = |&group: &usize| groups[group].conditions.clone().chain(groups[group].systems.clone());
    let sequence = Vec::from_iter(members.iter().flat_map(in_order));
    let runs = sequence.chunk_by(|&first, &second| !tasks[first].takes_registry() && !tasks[second].takes_registry());
    let is_noted = |&index: &usize| match &tasks[index] {
        task if task.duty == Duty::Condition => index + 1 == groups[task.group].conditions.end,
        task => task.slot.is_some(),
    };
    let part = |run: &[usize]| match *run {
        [task] if tasks[task].takes_registry() => Part::Alone(task),
        _ => Part::Batch(Batch {
            tasks: run.to_vec(),
            noted: run.iter().copied().filter(is_noted).collect(),
            #[cfg(feature = "rayon")]
            graph: None,
        }),
    };
    runs.map(part).collect()
}
