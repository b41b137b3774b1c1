//! Giving the jobs of a batch their turns, on one thread or several.

use core::marker::PhantomData;
use core::slice;

use super::Schedule;
use super::group::Group;
use super::job::Job;
use super::plan::Batch;
use crate::base::queue::Cursor;
use crate::declare::Declared;
use crate::state::core_mut;
use crate::storage::tracking::Tick;

/// A schedule and a registry, borrowed for one batch. Each job has a tick and cursors of its own behind the pointers.
pub struct Turns<'a, R: 'static> {
    registry: *mut R,
    jobs: *mut [Job<R>],
    groups: *mut Group,
    ticks: *mut Tick,
    cursors: *mut Cursor,
    sequence: &'a [usize],
    /// A job's tick follows from its place in the batch, whoever runs or is skipped before it and on whichever thread.
    first_tick: Tick,
    borrow: PhantomData<&'a mut R>,
}

// SAFETY: only `take` reaches through the pointers, and it lets other threads run only jobs that are `Send`.
unsafe impl<R> Sync for Turns<'_, R> {}

impl<'a, R: Declared> Turns<'a, R> {
    /// The batch comes from the schedule's plan.
    pub fn new(schedule: &'a mut Schedule<R>, registry: &'a mut R, batch: &'a Batch) -> Self {
        let clock = &mut core_mut(registry).clock;
        let first_tick = clock.now();
        clock.past += batch.jobs.len() as Tick;

        let progress = schedule.keeper.progress(registry);
        assert!(progress.ticks.len() == schedule.jobs.len() && progress.cursors.len() == schedule.sources.len());
        Self {
            ticks: progress.ticks.as_mut_ptr(),
            cursors: progress.cursors.as_mut_ptr(),
            jobs: schedule.jobs.as_mut_slice(),
            groups: schedule.groups.as_mut_ptr(),
            registry,
            sequence: &batch.jobs,
            first_tick,
            borrow: PhantomData,
        }
    }

    /// Gives the job at `place` in the batch its turn.
    ///
    /// # Safety
    ///
    /// Neither that job nor one that conflicts with it is running. Unless it is `Kind::Shared`, no job is running and
    /// this is the thread that made `self`.
    #[inline]
    pub unsafe fn take(&self, place: usize) {
        let index = self.sequence[place];
        // SAFETY: the index is checked against the jobs, and `new` checked that the progress fits. The job, its tick
        // and its cursors are this call's alone; no job in a batch takes the registry, through which it could reach
        // them. Only a condition writes to a group, and nothing runs beside it.
        unsafe {
            let job = &mut (*self.jobs)[index];
            let group = self.groups.add(job.group);
            let cursors = slice::from_raw_parts_mut(self.cursors.add(job.cursors.start), job.cursors.len());
            let now = self.first_tick + place as Tick;
            if !job.take_turn(self.registry, &*group, now, &mut *self.ticks.add(index), cursors) {
                (*group).allowed = false;
            }
        }
    }

    /// The executor of `run`.
    pub fn in_order(self, batch: &Batch) {
        // SAFETY: one at a time, on this thread.
        (0..batch.jobs.len()).for_each(|place| unsafe { self.take(place) });
    }
}
