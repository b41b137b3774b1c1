//! Calling tasks, on one thread or several: the schedule's only unsafe code.
//!
//! It rests on two things. `Schedule<R>` pairs a list of systems of `R` only with a host that is an `R`. A batch names
//! no task twice and none that takes the registry, and its graph orders any two that conflict.

use core::marker::PhantomData;
use core::time::Duration;

use super::errors::Errors;
use super::group::Turn;
use super::host::Host;
use super::list::SystemList;
use super::spans::Spans;
use super::store::ProgressStore;
use super::task::{Duty, Task};
use crate::state::progress::SystemProgress;
use crate::storage::tracking::{Tick, Window};
use crate::system::{Answer, Context};

/// Calls a task that takes the registry, and finds what is new there.
pub fn call_alone(task: &mut Task, turn: &mut Turn, host: &mut dyn Host) {
    assert!(task.takes_registry());
    let mut context = Context::new(Window::between(0, 0), turn.dt);
    // SAFETY: the whole registry is borrowed exclusively, and a task is not `Send`, so this is the schedule's thread.
    let answer = unsafe { call(task, host.address(), &mut context, &Spans::default()) };
    if task.duty == Duty::Condition {
        task.answer_for(turn, answer.is_ok());
    }
    _ = answer.map_err(|failure| task.fail(failure));
}

/// # Safety
///
/// As for `Erased::call`. Unless the task is `Duty::Shared`, this is the thread that the schedule is on.
#[inline(always)]
unsafe fn call(task: &mut Task, registry: *mut (), context: &mut Context<'_>, spans: &Spans) -> Answer {
    // SAFETY: nothing that conflicts with the task is running, as the caller promises.
    spans.around(task.name, || task.stopwatch.time(|| unsafe { task.system.call(registry, context) }))
}

/// A schedule and a registry, borrowed for one batch.
pub struct BatchCalls<'a> {
    registry: *mut (),
    tasks: *mut [Task],
    turns: *mut [Turn],
    places: *const [SystemProgress],
    errors: *mut Errors,
    spans: Spans,
    batch: &'a [usize],
    /// Of the frame or the step.
    dt: Duration,
    /// A task's tick follows from its place in the batch, whoever runs or is skipped before it and on whichever thread.
    first_tick: Tick,
    borrow: PhantomData<&'a mut dyn Host>,
}

// SAFETY: other threads reach through the pointers only in `take_turn`, and only for tasks that are `Send`.
unsafe impl Sync for BatchCalls<'_> {}

impl<'a> BatchCalls<'a> {
    /// No task of the batch takes the registry.
    pub fn new(
        list: &'a mut SystemList,
        store: &'a mut ProgressStore,
        host: &'a mut dyn Host,
        batch: &'a [usize],
        dt: Duration,
    ) -> Self {
        let clock = host.sources().clock();
        // What was written before the batch keeps a tick of its own, so that no task takes it for its own doing.
        let first_tick = clock.now() + 1;
        clock.past += 1 + batch.len() as Tick;
        Self {
            places: store.progress(host).systems.as_slice(),
            spans: Spans::default(),
            tasks: list.tasks.as_mut_slice(),
            turns: list.turns.as_mut_slice(),
            errors: &raw mut list.errors,
            registry: host.address(),
            batch,
            dt,
            first_tick,
            borrow: PhantomData,
        }
    }

    pub fn in_order(self) {
        let mut blank = self.blank_context();
        for (place, &index) in self.batch.iter().enumerate() {
            // SAFETY: one at a time, on this thread. The handler is borrowed with the list.
            unsafe {
                if self.take_turn(place, index, &mut blank) {
                    Errors::deliver((*self.errors).handler.as_deref_mut(), &mut (*self.tasks)[index]);
                }
            }
        }
    }

    /// The handler gets the errors afterwards, in order and on this thread.
    #[cfg(feature = "rayon")]
    pub fn side_by_side(mut self, graph: &super::graph::Graph) {
        self.spans = Spans::from_here();
        let this = &self;
        // SAFETY: the graph keeps apart tasks that conflict, and runs those that are not shared alone on this thread.
        // The handler is borrowed with the list, and only this thread uses it.
        unsafe {
            let has_handler = (*this.errors).handler.is_some();
            graph.walk(&|place| {
                let index = this.batch[place];
                if this.take_turn(place, index, &mut this.blank_context()) && !has_handler {
                    Errors::deliver(None, this.task(index));
                }
            });
            for &index in this.batch {
                Errors::deliver((*this.errors).handler.as_deref_mut(), this.task(index));
            }
        }
    }

    /// # Safety
    ///
    /// Nothing else uses the task for `'t`.
    #[inline(always)]
    unsafe fn task<'t>(&self, index: usize) -> &'t mut Task {
        // SAFETY: the index is checked, and no other task is borrowed.
        unsafe { &mut (*self.tasks)[index] }
    }

    /// Gives the task `index`, at `place` in the batch, its turn, and returns whether it failed. Most tasks are plain,
    /// and for those it saves time to reuse a `blank` context.
    ///
    /// # Safety
    ///
    /// Neither that task nor one that conflicts with it is running. Unless it is `Duty::Shared`, no task is running and
    /// this is the thread that made `self`.
    #[inline(always)]
    unsafe fn take_turn(&self, place: usize, index: usize, blank: &mut Context<'_>) -> bool {
        let now = self.first_tick + place as Tick;
        // SAFETY: the task is this call's alone, and there is a turn for each group. No task in a batch takes the
        // registry, through which it could change the places. Only a condition writes to a turn, and nothing runs
        // beside it.
        unsafe {
            let task = self.task(index);
            if task.is_plain {
                blank.window.now = now;
                return call(task, self.registry, blank, &self.spans).is_err_and(|failure| task.fail(failure));
            }
            let turn = self.turns.cast::<Turn>().add(task.group);
            if task.duty != Duty::Condition && !(*turn).runs {
                return false;
            }
            let own = task.slot.map(|slot| &(&*self.places)[slot]);
            own.iter().flat_map(|own| &own.cursors).for_each(|cursor| cursor.begin_run());
            (task.ran, task.answer) = (own.map(|_| now), None);
            let unscheduled = || Context::new(Window::between(0, now), (*turn).dt);
            let mut context = own.map_or_else(unscheduled, |own| Context::scheduled(own, now, (*turn).dt));
            let answer = call(task, self.registry, &mut context, &self.spans);
            if task.duty == Duty::Condition {
                task.answer_for(&mut *turn, answer.is_ok());
            }
            answer.is_err_and(|failure| task.fail(failure))
        }
    }

    fn blank_context(&self) -> Context<'static> {
        Context::new(Window::between(0, 0), self.dt)
    }
}
