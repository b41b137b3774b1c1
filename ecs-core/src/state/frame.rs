//! The end of a frame, and what counts as new for code that has the whole registry.

use core::time::Duration;

use super::Core;
#[cfg(feature = "alloc")]
use super::progress::{Moment, Sources, release};
use crate::base::queue::{AnyQueue, Hold, Position, Queue, Reading};
use crate::declare::{Declared, EventOf};
use crate::storage::tracking::{Tracker, Window};

/// How a frame ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Whole,
    /// Before every system had its turn.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only a schedule catches up after a panic"))]
    Panic,
}

impl<R: Declared> Core<R> {
    pub(crate) fn end_frame(&mut self, dt: Duration, ending: Ending) {
        self.clock.end_frame(dt);
        #[cfg(feature = "alloc")]
        if self.schedules.any() {
            *self.schedules.running() = Default::default();
            release(self, Moment::FrameEnd);
            self.each_queue(&mut |queue| queue.positions_mut().end_frame(ending == Ending::Panic));
            return self.each_queue(&mut |queue| queue.drop_taken());
        }
        self.each_queue(&mut |queue| {
            queue.positions_mut().end_frame(ending == Ending::Panic);
            queue.take(0..Position::MAX);
            queue.drop_taken();
        });
    }

    /// Makes a copy that was made in mid-frame fit to go on. One from `FrameEnd` becomes like one from between frames.
    pub(crate) fn end_copied_frame(&mut self) {
        #[cfg(feature = "alloc")]
        for nth in 0..self.schedules.all().len() {
            // The system that made the copy must not take later writes for its own.
            for system in &self.schedules.all()[nth].systems {
                self.clock.past = self.clock.past.max(system.last_run);
            }
            if let Some(dt) = <dyn Sources>::with_schedules(self, |schedules, sources| schedules.close(nth, sources)) {
                // The copy may be the target of a restore in a system, which goes on.
                let running = core::mem::take(self.schedules.running());
                self.end_frame(dt, Ending::Whole);
                *self.schedules.running() = running;
            }
        }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn forget_schedule(&mut self, name: &str) {
        self.schedules.forget(name);
        self.release_queues(Moment::Other);
    }

    /// Drops the events and removals that nobody is owed, in the middle of a frame.
    #[cfg(feature = "alloc")]
    pub(crate) fn release_queues(&mut self, moment: Moment) {
        release(self, moment);
        self.each_queue(&mut |queue| queue.drop_taken());
    }

    /// Visits the log of each tracked component, and the queue of each event.
    #[inline]
    fn each_queue(&mut self, visit: &mut dyn FnMut(&mut dyn AnyQueue)) {
        let core = self;
        each_tracked!(
            #[inline(always)]
            |core: &mut Core<R>, visit: &mut dyn FnMut(&mut dyn AnyQueue)| {
                if let Some(log) = core.column_mut::<T>().tracker.log_mut() {
                    visit(log);
                }
            }
        );
        each_event!(
            #[inline]
            |core: &mut Core<R>, visit: &mut dyn FnMut(&mut dyn AnyQueue)| visit(core.ring_mut::<T>())
        );
    }

    /// The events that readers are sure to get. During `FrameEnd`, they are those that a copy would hold.
    pub(crate) fn held_events<T: EventOf<R>>(&self) -> impl Iterator<Item = &T> + Clone {
        let ring = self.ring::<T>();
        let runs = ring.positions().runs().filter(|run| run.hold == Hold::Firm);
        let events = runs.flat_map(|run| (run.start..).zip(ring.between(run.start, run.end)));
        #[cfg(feature = "alloc")]
        let events = {
            let is_closing = self.schedules.all().iter().any(|progress| progress.closing.is_some());
            events.filter(move |&(position, _)| !is_closing || self.schedules.is_owed(T::ID, position))
        };
        events.map(|(_, event)| event)
    }

    /// The `Dt` of a system that is run on its own.
    #[inline]
    pub(crate) fn dt(&self) -> Duration {
        #[cfg(feature = "alloc")]
        if let Some(dt) = self.schedules.lent_dt() {
            return dt;
        }
        self.clock.dt
    }

    /// The changes that are new for whoever has the registry. The window holds for as long as that is borrowed.
    #[inline(always)]
    pub(crate) fn window(&self) -> Window {
        #[cfg(feature = "alloc")]
        if let Some(place) = self.schedules.lent_place() {
            return Window { since: place.last_run, now: self.clock.now(), missed: place.missed.as_slice() };
        }
        self.clock.frame()
    }

    /// The events that are new for whoever has the registry.
    #[inline]
    pub(crate) fn reading<T: EventOf<R>>(&self) -> Reading<'_> {
        #[cfg(feature = "alloc")]
        if let Some(cursor) = self.schedules.lent_place().and_then(|place| place.cursor(T::ID)) {
            return cursor.reading(true);
        }
        Reading::of_frame(self.ring::<T>().positions())
    }
}
