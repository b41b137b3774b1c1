//! Letting go of events and removals when a frame ends.

use core::ptr;
use core::time::Duration;

use super::{ComponentOf, ComponentVisitor, Core, Declared, EventOf, EventVisitor};
use crate::queue::{Position, Queue};
use crate::tracking::Tracker;

impl<R: Declared> Core<R> {
    /// Ends a frame. For the id of an event or a tracked component, `needed` gives the first position in its queue that
    /// a reader has yet to see.
    pub(crate) fn end_frame(&mut self, dt: Duration, needed: impl Fn(usize) -> Option<Position>) {
        self.clock.end_frame(dt);
        let mut releasing = Releasing { core: self, needed };
        R::visit_components(&mut releasing);
        R::visit_events(&mut releasing);
    }
}

struct Releasing<'a, R: Declared, F> {
    core: &'a mut Core<R>,
    needed: F,
}

impl<R: Declared, F: Fn(usize) -> Option<Position>> ComponentVisitor<R> for Releasing<'_, R, F> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        let tracker = ptr::from_mut(&mut self.core.column_mut::<T>().tracker);
        // SAFETY: the tracker is borrowed exclusively.
        if let Some(removals) = unsafe { T::Tracker::removals(tracker).map(|removals| &mut *removals) } {
            removals.end_frame((self.needed)(T::ID));
        }
    }
}

impl<R: Declared, F: Fn(usize) -> Option<Position>> EventVisitor<R> for Releasing<'_, R, F> {
    #[inline]
    fn event<T: EventOf<R>>(&mut self) {
        self.core.ring_mut::<T>().end_frame((self.needed)(T::ID));
    }
}
