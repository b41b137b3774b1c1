//! Calling tasks, on one thread or several: the schedule's only unsafe code.
//!
//! It rests on two things. `Schedule<R>` pairs a list of systems of `R` only with a host that is an `R`. A batch of
//! the plan names no task twice and none that takes the registry, and its graph orders any two that conflict.

use core::marker::PhantomData;
use core::time::Duration;
use core::{mem, slice};

use super::group::Group;
use super::host::Host;
use super::list::SystemList;
use super::plan::Batch;
use super::spans::Spans;
use super::store::ProgressStore;
use super::task::Task;
use crate::base::queue::{Cursor, Span};
use crate::storage::tracking::{KeptRemovals, MissedChanges, Tick, Window};
use crate::system::{Context, Source};

pub fn span(host: &mut dyn Host, source: &Source) -> Span {
    // SAFETY: the whole registry is borrowed exclusively.
    unsafe { (source.span)(host.address()) }
}

/// Calls a task that takes the registry or only looks, and returns whether the rest of its group may run.
pub fn call_alone(task: &mut Task, host: &mut dyn Host, dt: Duration) -> bool {
    let window = Window::between(0, host.clock().now());
    // SAFETY: the whole registry is borrowed exclusively, and a task is not `Send`, so this is the schedule's thread.
    unsafe { call(task, host.address(), &mut Context::new(window, dt, &mut []), &Spans::default()) }
}

/// # Safety
///
/// As for `Erased::call`. Unless the task is `Duty::Shared`, this is the thread that the schedule is on.
#[inline(always)]
unsafe fn call(task: &mut Task, registry: *mut (), context: &mut Context<'_>, spans: &Spans) -> bool {
    // SAFETY: nothing that conflicts with the task is running, as the caller promises.
    spans.around(task.name, || task.stopwatch.time(|| unsafe { task.system.call(registry, context) }))
}

/// A schedule and a registry, borrowed for one batch. Each task has a tick and cursors of its own behind the pointers.
pub struct BatchCalls<'a> {
    registry: *mut (),
    tasks: *mut [Task],
    groups: *mut Group,
    ticks: *mut Tick,
    cursors: *mut Cursor,
    missed_changes: *const [MissedChanges],
    kept_removals: *const [KeptRemovals],
    spans: Spans,
    batch: &'a Batch,
    /// A task's tick follows from its place in the batch, whoever runs or is skipped before it and on whichever thread.
    first_tick: Tick,
    borrow: PhantomData<&'a mut dyn Host>,
}

// SAFETY: only `take_turn` reaches through the pointers, and it lets other threads run only tasks that are `Send`.
unsafe impl Sync for BatchCalls<'_> {}

impl<'a> BatchCalls<'a> {
    pub fn new(
        list: &'a mut SystemList,
        store: &'a mut ProgressStore,
        host: &'a mut dyn Host,
        batch: &'a Batch,
    ) -> Self {
        let clock = host.clock();
        // What was written before the batch keeps a tick of its own, so that no task takes it for its own doing.
        let first_tick = clock.now() + 1;
        clock.past += 1 + batch.tasks.len() as Tick;

        let progress = store.progress(host);
        assert!(progress.ticks.len() == list.tasks.len() && progress.cursors.len() == list.sources.len());
        Self {
            ticks: progress.ticks.as_mut_ptr(),
            cursors: progress.cursors.as_mut_ptr(),
            missed_changes: progress.missed_changes.as_slice(),
            kept_removals: progress.kept_removals.as_slice(),
            spans: Spans::default(),
            tasks: list.tasks.as_mut_slice(),
            groups: list.groups.as_mut_ptr(),
            registry: host.address(),
            batch,
            first_tick,
            borrow: PhantomData,
        }
    }

    pub fn in_order(self) {
        let mut blank = blank_context();
        for (place, &index) in self.batch.tasks.iter().enumerate() {
            // SAFETY: one at a time, on this thread.
            unsafe { self.take_turn(place, index, &mut blank) };
        }
    }

    #[cfg(feature = "rayon")]
    pub fn side_by_side(mut self) {
        self.spans = Spans::from_here();
        let graph = self.batch.graph.as_ref().expect("`par_run` prepares the plan");
        // SAFETY: the graph keeps apart tasks that conflict, and runs those that are not shared alone on this thread.
        graph.walk(&|place| unsafe { self.take_turn(place, self.batch.tasks[place], &mut blank_context()) });
    }

    /// Gives the task `index`, at `place` in the batch, its turn. Most tasks need no cursors and no backlog, and for those
    /// it saves time to reuse a `blank` context.
    ///
    /// # Safety
    ///
    /// Neither that task nor one that conflicts with it is running. Unless it is `Duty::Shared`, no task is running and
    /// this is the thread that made `self`.
    #[inline(always)]
    unsafe fn take_turn(&self, place: usize, index: usize, blank: &mut Context<'_>) {
        // SAFETY: the index is checked against the tasks, and `new` checked that the progress fits. The task, its tick
        // and its cursors are this call's alone; no task in a batch takes the registry, through which it could reach
        // them or the backlogs. Its access covers the queues that it reads. Only a condition writes to a group, and
        // nothing runs beside it.
        unsafe {
            let task = &mut (*self.tasks)[index];
            let group = self.groups.add(task.group);
            let cursors =
                |task: &Task| slice::from_raw_parts_mut(self.cursors.add(task.cursors.start), task.cursors.len());
            let Some(dt) = (*group).dt else { return };
            if !task.is_called(&*group) {
                let pairs = cursors(task).iter_mut().zip(task.sources());
                return pairs.for_each(|(cursor, source)| cursor.position = (source.span)(self.registry).end);
            }
            let now = self.first_tick + place as Tick;
            let allows = if task.remembers {
                let since = mem::replace(&mut *self.ticks.add(index), now);
                let missed = &(&*self.missed_changes)[task.watches.clone()];
                let mut context = Context::new(Window { since, now, missed }, dt, cursors(task));
                context.kept = (&*self.kept_removals)[task.keeps.clone()].iter();
                call(task, self.registry, &mut context, &self.spans)
            } else {
                // With no change filter, it has no use for the tick of its last run.
                (blank.window.now, blank.dt) = (now, dt);
                call(task, self.registry, blank, &self.spans)
            };
            if !allows {
                (*group).allowed = false;
            }
        }
    }
}

fn blank_context() -> Context<'static> {
    Context::new(Window::between(0, 0), Duration::ZERO, &mut [])
}
