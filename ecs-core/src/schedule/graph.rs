//! Running a batch on rayon's threads. Any two jobs that could notice each other keep the order that `run` gives them.

use alloc::vec;
use alloc::vec::Vec;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::{AcqRel, Relaxed};

use super::job::{Job, Kind};
use super::plan::{Batch, Part, Pass};
use super::turns::Turns;
use crate::declare::access::Access;
use crate::declare::{ComponentOf, ComponentVisitor, Declared};
use crate::storage::tracking::Tracker;

/// Which jobs of a batch wait for which. Jobs go by their place in the batch.
pub struct Graph {
    stages: Vec<Stage>,
    nodes: Vec<Node>,
}

/// The calling thread blocks while rayon works, so its own jobs run between such spells.
#[derive(Default)]
struct Stage {
    /// These run first, in order, on the calling thread.
    local: Vec<usize>,
    /// The other jobs that wait for nothing in this stage.
    roots: Vec<usize>,
}

#[derive(Default)]
struct Node {
    stage: usize,
    /// The shared jobs of its stage that wait for it.
    followers: Vec<usize>,
    /// How many lists it is in, of `followers` or `roots`.
    leaders: usize,
    /// How many of those have yet to release it in this run.
    waiting: AtomicUsize,
}

/// Makes the graphs that a plan lacks.
pub fn prepare<R: Declared>(plan: &mut [Pass], jobs: &[Job<R>]) {
    for part in plan.iter_mut().flat_map(|pass| &mut pass.parts) {
        if let Part::Batch(Batch { jobs: sequence, graph: graph @ None }) = part {
            let mut tracked = TrackedIds(vec![]);
            R::visit_components(&mut tracked);
            *graph = Some(Graph::new(&sequence.iter().map(|&job| &jobs[job]).collect::<Vec<_>>(), &tracked.0));
        }
    }
}

/// The executor of `par_run`.
pub fn side_by_side<R: Declared>(turns: Turns<'_, R>, batch: &Batch) {
    let graph = batch.graph.as_ref().expect("`par_run` prepares the plan");
    graph.nodes.iter().for_each(|node| node.waiting.store(node.leaders, Relaxed));
    for stage in &graph.stages {
        // SAFETY: one at a time, on this thread, while nothing else runs.
        stage.local.iter().for_each(|&place| unsafe { turns.take(place) });
        // SAFETY: only shared jobs are roots or followers, and of two that conflict, one waits for the other.
        graph.release(&stage.roots, &|place| unsafe { turns.take(place) });
    }
}

impl Graph {
    fn new<R>(jobs: &[&Job<R>], tracked: &[usize]) -> Self {
        let mut graph = Self { stages: vec![], nodes: vec![] };
        let mut ancestry: Vec<Vec<bool>> = vec![];
        for (place, job) in jobs.iter().enumerate() {
            // Looking backwards, an edge that others already imply is left out.
            let (mut ancestors, mut leaders) = (vec![false; place], vec![]);
            for earlier in (0..place).rev() {
                if !ancestors[earlier] && must_follow(job, jobs[earlier], tracked) {
                    ancestors.iter_mut().zip(&ancestry[earlier]).for_each(|(own, inherited)| *own |= inherited);
                    ancestors[earlier] = true;
                    leaders.push(earlier);
                }
            }
            ancestry.push(ancestors);
            graph.push(&leaders, |place| jobs[place].kind == Kind::Shared);
        }
        graph
    }

    /// Adds the next job, in the earliest stage that its leaders allow.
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

    /// Tells each job that one of its leaders is done. Whoever tells it last runs it, and goes on to its followers, so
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

fn must_follow<R>(job: &Job<R>, earlier: &Job<R>, tracked: &[usize]) -> bool {
    // Views that filters keep apart still share the per-word stamps of a tracked component.
    let clash = |a: &Access, b: &Access| a.conflict(b).is_some() || tracked.iter().any(|&id| a.contends_for(b, id));
    // Jobs on the calling thread may share what they capture.
    let both_local = job.kind != Kind::Shared && earlier.kind != Kind::Shared;
    let guarded = earlier.kind == Kind::Condition && earlier.group == job.group;
    both_local || guarded || job.access.iter().any(|a| earlier.access.iter().any(|b| clash(a, b)))
}

struct TrackedIds(Vec<usize>);

impl<R> ComponentVisitor<R> for TrackedIds {
    fn component<T: ComponentOf<R>>(&mut self) {
        if T::Tracker::TRACKS {
            self.0.push(T::ID);
        }
    }
}
