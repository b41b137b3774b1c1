//! Letting go of events and removals once every reader has seen them.

use core::ptr;
use core::time::Duration;

use super::Core;
use crate::base::queue::{Position, Queue};
use crate::declare::{ComponentOf, ComponentVisitor, Declared, EventOf, EventVisitor};
use crate::storage::tracking::Tracker;

impl<R: Declared> Core<R> {
    pub(crate) fn end_frame(&mut self, dt: Duration) {
        self.clock.end_frame(dt);
        Releasing { core: self, ends_frame: true }.visit();
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn forget_schedule(&mut self, name: &str) {
        self.schedules.forget(name);
        Releasing { core: self, ends_frame: false }.visit();
    }
}

struct Releasing<'a, R: Declared> {
    core: &'a mut Core<R>,
    ends_frame: bool,
}

/// What becomes of one queue.
struct Release {
    ends_frame: bool,
    needed: Option<Position>,
    linger: bool,
}

impl Release {
    #[inline]
    fn apply<T>(self, queue: &mut (impl Queue<T> + ?Sized)) {
        if self.ends_frame {
            queue.end_frame();
        }
        queue.expire(self.needed, self.linger);
    }
}

impl<R: Declared> Releasing<'_, R> {
    fn visit(&mut self) {
        R::visit_components(self);
        R::visit_events(self);
    }

    #[cfg(feature = "alloc")]
    fn release(&self, id: usize) -> Release {
        let schedules = &self.core.schedules;
        Release { ends_frame: self.ends_frame, needed: schedules.needed(id), linger: schedules.is_watched() }
    }

    #[cfg(not(feature = "alloc"))]
    fn release(&self, _id: usize) -> Release {
        Release { ends_frame: self.ends_frame, needed: None, linger: false }
    }
}

impl<R: Declared> ComponentVisitor<R> for Releasing<'_, R> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        if T::Tracker::TRACKS {
            let release = self.release(T::ID);
            let tracker = ptr::from_mut(&mut self.core.column_mut::<T>().tracker);
            // SAFETY: the tracker is borrowed exclusively.
            if let Some(removals) = unsafe { T::Tracker::removals(tracker).map(|removals| &mut *removals) } {
                release.apply(removals);
            }
        }
    }
}

impl<R: Declared> EventVisitor<R> for Releasing<'_, R> {
    #[inline]
    fn event<T: EventOf<R>>(&mut self) {
        self.release(T::ID).apply(self.core.ring_mut::<T>());
    }
}
