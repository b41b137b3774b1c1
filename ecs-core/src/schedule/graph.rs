//! Running a batch on rayon's threads. Any two tasks that could notice each other keep the order that `run` gives them.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::Ordering::{AcqRel, Relaxed};
use core::sync::atomic::{AtomicBool, AtomicUsize};

use super::list::SystemList;
use super::task::Duty;
use crate::base::strategy::StrategyName;
use crate::declare::access::Access;

/// How deep calls of `join` may nest. A task that lies deeper waits until they have returned.
const MAX_DEPTH: usize = 32;

/// Which tasks of a batch wait for which.
#[derive(Default)]
pub struct Graph {
    stages: Vec<Stage>,
    nodes: Vec<Node>,
}

/// The calling thread blocks while rayon works, so its own tasks run between such spells.
#[derive(Default)]
struct Stage {
    /// These run first, in order, on the calling thread.
    local: Vec<usize>,
    /// The other nodes that wait for nothing in this stage.
    roots: Vec<usize>,
}

#[derive(Default)]
struct Node {
    /// The task's place in the batch. The gate of a label has none.
    place: Option<usize>,
    is_shared: bool,
    stage: usize,
    /// The shared nodes of its stage that wait for it.
    followers: Vec<usize>,
    /// How many lists it is in, of `followers` or `roots`.
    leaders: usize,
    /// How many of those have yet to release it in this run.
    waiting: AtomicUsize,
    /// Whether it has run, and was too deep to release its followers.
    is_parked: AtomicBool,
}

/// The nodes that a later user of one item may have to wait for, with their parameters.
#[derive(Default)]
struct Users {
    readers: Vec<(usize, &'static Access)>,
    writers: Vec<(usize, &'static Access)>,
    /// Whether filters may keep two of them apart. If not, a writer stands for everything before it.
    can_be_apart: bool,
}

impl Graph {
    pub fn new(batch: &[usize], list: &SystemList, strategies: &[StrategyName]) -> Self {
        let (mut graph, order) = (Self::default(), list.order());
        let accesses = |task: usize| list.tasks[task].singles.iter().map(|single| single.access);
        let mut users: BTreeMap<usize, Users> = BTreeMap::new();
        for access in batch.iter().flat_map(|&task| accesses(task)).filter(|access| access.excludes_any()) {
            // Views that filters keep apart still share the per-word stamps of a tracked component.
            for id in access.borrowed().filter(|&id| strategies.get(id).is_some_and(|strategy| !strategy.tracked)) {
                users.entry(id).or_default().can_be_apart = true;
            }
        }

        // For each gate, the nodes before it; once one is after it, a node that stands for them.
        let mut gates: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let (mut last_local, mut last_condition) = (None, None);
        for (place, (&index, task)) in batch.iter().map(|index| (index, &list.tasks[*index])).enumerate() {
            let mut leaders = vec![];
            for gate in &order.waits[task.group] {
                let Some(before) = gates.get_mut(gate) else { continue };
                if before.len() > 1 {
                    *before = vec![graph.push(None, true, mem::take(before))];
                }
                leaders.push(before[0]);
            }
            let node = graph.nodes.len();
            for access in accesses(index) {
                access.borrowed().for_each(|id| users.entry(id).or_default().add(node, id, access, &mut leaders));
            }
            // Tasks on the calling thread may share what they capture.
            if task.duty != Duty::Shared {
                leaders.extend(last_local.replace(node));
            }
            leaders.extend(last_condition.filter(|&(group, _)| group == task.group).map(|(_, node)| node));
            if task.duty == Duty::Condition {
                last_condition = Some((task.group, node));
            }
            leaders.retain(|&leader| leader != node);
            graph.push(Some(place), task.duty == Duty::Shared, leaders);
            order.opens[task.group].iter().for_each(|&gate| gates.entry(gate).or_default().push(node));
        }
        graph
    }

    /// Visits each task once, after those that it waits for. One that is not `Duty::Shared` is visited on this thread,
    /// while no other is.
    pub fn walk(&self, visit: &(dyn Fn(usize) + Sync)) {
        for node in &self.nodes {
            node.waiting.store(node.leaders, Relaxed);
            node.is_parked.store(false, Relaxed);
        }
        for stage in &self.stages {
            stage.local.iter().filter_map(|&node| self.nodes[node].place).for_each(visit);
            let mut any_parked = self.release(&stage.roots, 0, visit);
            // Followers come later in the list, so one pass finds those that are parked during it too.
            for node in if mem::take(&mut any_parked) { &self.nodes[..] } else { &[] } {
                if node.is_parked.swap(false, Relaxed) {
                    self.release(&node.followers, 0, visit);
                }
            }
        }
    }

    /// Adds a node, in the earliest stage that its leaders allow.
    fn push(&mut self, place: Option<usize>, is_shared: bool, mut leaders: Vec<usize>) -> usize {
        leaders.sort_unstable();
        leaders.dedup();
        let index = self.nodes.len();
        let after =
            |&leader: &usize| self.nodes[leader].stage + usize::from(self.nodes[leader].is_shared && !is_shared);
        let mut node =
            Node { place, is_shared, stage: leaders.iter().map(after).max().unwrap_or(0), ..Node::default() };
        if node.stage == self.stages.len() {
            self.stages.push(Stage::default());
        }
        if is_shared {
            for leader in leaders {
                let leader = &mut self.nodes[leader];
                if leader.is_shared && leader.stage == node.stage {
                    leader.followers.push(index);
                    node.leaders += 1;
                }
            }
            if node.leaders == 0 {
                self.stages[node.stage].roots.push(index);
                node.leaders = 1;
            }
        } else {
            self.stages[node.stage].local.push(index);
        }
        self.nodes.push(node);
        index
    }

    /// Tells each node that one of its leaders is done. Whoever tells it last runs it, and goes on to its followers, so
    /// a plain chain never leaves the calling thread. Returns whether it parked any.
    fn release<'a>(&'a self, mut nodes: &'a [usize], depth: usize, run: &(dyn Fn(usize) + Sync)) -> bool {
        while let [node] = *nodes {
            let node = &self.nodes[node];
            if node.waiting.fetch_sub(1, AcqRel) != 1 {
                return false;
            }
            node.place.into_iter().for_each(run);
            nodes = &node.followers;
            if depth >= MAX_DEPTH && nodes.len() > 1 {
                node.is_parked.store(true, Relaxed);
                return true;
            }
        }
        if nodes.is_empty() {
            return false;
        }
        let (first, second) = nodes.split_at(nodes.len() / 2);
        let parked = rayon::join(|| self.release(first, depth + 1, run), || self.release(second, depth + 1, run));
        parked.0 || parked.1
    }
}

impl Users {
    /// Adds a user of the item `id`, and gives it its leaders.
    fn add(&mut self, node: usize, id: usize, access: &'static Access, leaders: &mut Vec<usize>) {
        let (writes, can_be_apart) = (access.writes(id), self.can_be_apart);
        let mut meet = |&(earlier, other): &(usize, &Access)| {
            let clashes = !can_be_apart || access.conflict(other).is_some();
            leaders.extend(clashes.then_some(earlier));
            // Whatever clashes later with the earlier one clashes with this writer too, which waits for it.
            !(writes && clashes && (!can_be_apart || access.has_filters_of(other)))
        };
        self.writers.retain(&mut meet);
        if writes {
            self.readers.retain(meet);
            self.writers.push((node, access));
        } else {
            self.readers.push((node, access));
        }
    }
}
