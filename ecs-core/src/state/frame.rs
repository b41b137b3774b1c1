//! Letting go of events and removals once every reader has seen them.

use core::time::Duration;

use super::Core;
use crate::base::queue::{Holds, Items, Queue};
use crate::declare::{ComponentOf, Declared, EventOf, ItemVisitor};
use crate::storage::tracking::Tracker;

/// How a frame ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Whole,
    /// Before every system had its turn.
    Panic,
}

impl<R: Declared> Core<R> {
    pub(crate) fn end_frame(&mut self, dt: Duration, ending: Ending) {
        self.clock.end_frame(dt);
        #[cfg(feature = "alloc")]
        self.schedules.lend_dt(None);
        Releasing { core: self, ending: Some(ending) }.visit();
    }

    /// Ends the frame in a copy that was made during `FrameEnd`, so that it is like one made between frames.
    pub(crate) fn end_copied_frame(&mut self) {
        #[cfg(feature = "alloc")]
        while let Some(dt) = self.schedules.take_closing() {
            self.end_frame(dt, Ending::Whole);
        }
    }

    /// The events that are part of its state. During `FrameEnd`, they are those that a copy would hold.
    pub(crate) fn held_events<T: EventOf<R>>(&self) -> Items<'_, T> {
        let ring = self.ring::<T>();
        #[cfg(feature = "alloc")]
        if self.schedules.all().iter().any(|progress| progress.closing.is_some()) {
            let first = self.schedules.holds(T::ID).firm.unwrap_or(ring.span().end);
            return ring.between(first.max(ring.span().kept), ring.span().end);
        }
        ring.items()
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

    #[cfg(feature = "alloc")]
    pub(crate) fn forget_schedule(&mut self, name: &str) {
        self.schedules.forget(name);
        Releasing { core: self, ending: None }.visit();
    }
}

struct Releasing<'a, R: Declared> {
    core: &'a mut Core<R>,
    ending: Option<Ending>,
}

#[inline]
fn release<T>(queue: &mut (impl Queue<T> + ?Sized), holds: Holds, ending: Option<Ending>) {
    if let Some(ending) = ending {
        queue.end_frame(ending == Ending::Panic);
    }
    queue.expire(holds);
}

impl<R: Declared> Releasing<'_, R> {
    fn visit(&mut self) {
        R::visit_components(self);
        R::visit_events(self);
    }

    #[cfg(feature = "alloc")]
    fn holds(&self, id: usize) -> Holds {
        self.core.schedules.holds(id)
    }

    #[cfg(not(feature = "alloc"))]
    fn holds(&self, _id: usize) -> Holds {
        Holds::default()
    }
}

impl<R: Declared> ItemVisitor<R> for Releasing<'_, R> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { T::Tracker::TRACKS } {
            let holds = self.holds(T::ID);
            if let Some(log) = self.core.column_mut::<T>().tracker.log_mut() {
                release(log, holds, self.ending);
            }
        }
    }

    #[inline]
    fn event<T: EventOf<R>>(&mut self) {
        let holds = self.holds(T::ID);
        release(self.core.ring_mut::<T>(), holds, self.ending);
    }
}
