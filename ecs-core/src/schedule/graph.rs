//! Running a batch on rayon's threads. Any two tasks that could notice each other keep the order that `run` gives them.

use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::{AcqRel, Relaxed};

use super::task::{Duty, Task};
use crate::declare::access::Access;

/// Which tasks of a batch wait for which. Tasks go by their place in the batch.
pub struct Graph {
    stages: Vec<Stage>,
    nodes: Vec<Node>,
}

/// The calling thread blocks while rayon works, so its own tasks run between such spells.
#[derive(Default)]
struct Stage {
    /// These run first, in order, on the calling thread.
    local: Vec<usize>,
    /// The other tasks that wait for nothing in this stage.
    roots: Vec<usize>,
}

#[derive(Default)]
struct Node {
    stage: usize,
    /// The shared tasks of its stage that wait for it.
    followers: Vec<usize>,
    /// How many lists it is in, of `followers` or `roots`.
    leaders: usize,
    /// How many of those have yet to release it in this run.
    waiting: AtomicUsize,
}

impl Graph {
    /// `labelled` has the groups that labels put before each group, and `tracked` the ids of the tracked components.
    pub fn new(tasks: &[&Task], labelled: &[Vec<usize>], tracked: &[usize]) -> Self {
        let mut graph = Self { stages: vec![], nodes: vec![] };
        let mut ancestry: Vec<Vec<bool>> = vec![];
        for (place, task) in tasks.iter().enumerate() {
            // Looking backwards, an edge that others already imply is left out.
            let (mut ancestors, mut leaders) = (vec![false; place], vec![]);
            for earlier in (0..place).rev() {
                let is_labelled = labelled[task.group].contains(&tasks[earlier].group);
                if !ancestors[earlier] && (is_labelled || must_follow(task, tasks[earlier], tracked)) {
                    ancestors.iter_mut().zip(&ancestry[earlier]).for_each(|(own, inherited)| *own |= inherited);
                    ancestors[earlier] = true;
                    leaders.push(earlier);
                }
            }
            ancestry.push(ancestors);
            graph.push(&leaders, |place| tasks[place].duty == Duty::Shared);
        }
        graph
    }

    /// Visits each task once, after those that it waits for. One that is not `Duty::Shared` is visited on this thread,
    /// while no other is.
    pub fn walk(&self, visit: &(dyn Fn(usize) + Sync)) {
        self.nodes.iter().for_each(|node| node.waiting.store(node.leaders, Relaxed));
        for stage in &self.stages {
            stage.local.iter().copied().for_each(visit);
            self.release(&stage.roots, visit);
        }
    }

    /// Adds the next task, in the earliest stage that its leaders allow.
    fn push(&mut self, leaders: &[usize], is_shared: impl Fn(usize) -> bool) {
        let place = self.nodes.len();
        let after = |&leader: &usize| self.nodes[leader].stage + usize::from(is_shared(leader) && !is_shared(place));
        let mut node = Node { stage: leaders.iter().map(after).max().unwrap_or(0), ..Node::default() };
        if node.stage == self.stages.len() {
            self.stages.push(Stage::default());
        }
        if is_shared(place) {
            for &leader in leaders {
                if is_shared(leader) && self.nodes[leader].stage == node.stage {
                    self.nodes[leader].followers.push(place);
                    node.leaders += 1;
                }
            }
            if node.leaders == 0 {
                self.stages[node.stage].roots.push(place);
                node.leaders = 1;
            }
        } else {
            self.stages[node.stage].local.push(place);
        }
        self.nodes.push(node);
    }

    /// Tells each task that one of its leaders is done. Whoever tells it last runs it, and goes on to its followers, so
    /// a plain chain never leaves the calling thread.
    fn release<'a>(&'a self, mut places: &'a [usize], run: &(dyn Fn(usize) + Sync)) {
        while let [place] = *places {
            if self.nodes[place].waiting.fetch_sub(1, AcqRel) != 1 {
                return;
            }
            run(place);
            places = &self.nodes[place].followers;
        }
        if !places.is_empty() {
            let (first, second) = places.split_at(places.len() / 2);
            rayon::join(|| self.release(first, run), || self.release(second, run));
        }
    }
}

fn must_follow(task: &Task, earlier: &Task, tracked: &[usize]) -> bool {
    // Views that filters keep apart still share the per-word stamps of a tracked component.
    let clash = |a: &Access, b: &Access| a.conflict(b).is_some() || tracked.iter().any(|&id| a.contends_for(b, id));
    // Tasks on the calling thread may share what they capture.
    let both_local = task.duty != Duty::Shared && earlier.duty != Duty::Shared;
    let guarded = earlier.duty == Duty::Condition && earlier.group == task.group;
    both_local || guarded || task.singles.iter().any(|a| earlier.singles.iter().any(|b| clash(a.access, b.access)))
}
