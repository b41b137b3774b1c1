//! What a schedule needs of a registry, so that the rest of it is compiled once.

use core::any::Any;
use core::ptr;
use core::time::Duration;

use crate::declare::Declared;
use crate::state::progress::{Moment, Sources};
use crate::state::{Ending, core_mut, core_of, play_commands};

pub trait Host: Any {
    /// The registry as its systems take it.
    fn address(&mut self) -> *mut ();
    fn sources(&mut self) -> &mut dyn Sources;
    fn has_commands(&self) -> bool;
    fn play_commands(&mut self);
    fn discard_commands(&mut self);
    /// Lets the events of this frame that nobody is owed give way.
    fn release_queues(&mut self);
    fn end_frame(&mut self, dt: Duration, ending: Ending);
    fn is_state(&self, id: usize) -> bool;
    /// Makes or calls off each change of state that is waiting. Returns the id of the first such state.
    fn settle_states(&mut self, makes_changes: bool) -> Option<usize>;
}

impl<R: Declared> Host for R {
    fn address(&mut self) -> *mut () {
        ptr::from_mut(self).cast()
    }

    fn sources(&mut self) -> &mut dyn Sources {
        core_mut(self)
    }

    fn has_commands(&self) -> bool {
        !core_of(self).commands.is_empty()
    }

    fn play_commands(&mut self) {
        play_commands(self);
    }

    fn discard_commands(&mut self) {
        core_mut(self).discard_commands();
    }

    fn release_queues(&mut self) {
        core_mut(self).release_queues(Moment::StepEnd);
    }

    fn end_frame(&mut self, dt: Duration, ending: Ending) {
        core_mut(self).end_frame(dt, ending);
    }

    fn is_state(&self, id: usize) -> bool {
        R::STATE_SWITCHES.iter().flatten().any(|switch| switch.id == id)
    }

    fn settle_states(&mut self, makes_changes: bool) -> Option<usize> {
        crate::state::settle_states(self, makes_changes)
    }
}
