//! What a schedule needs of a registry, so that the rest of it is compiled once.

use core::ptr;
use core::time::Duration;

use crate::declare::Declared;
use crate::state::core_mut;
use crate::state::progress::Schedules;
use crate::storage::tracking::Clock;

pub trait Host {
    /// The registry as its systems take it.
    fn address(&mut self) -> *mut ();
    fn clock(&mut self) -> &mut Clock;
    fn schedules(&mut self) -> &mut Schedules;
    fn play_commands(&mut self);
    fn discard_commands(&mut self);
    fn end_frame(&mut self, dt: Duration);
}

impl<R: Declared> Host for R {
    fn address(&mut self) -> *mut () {
        ptr::from_mut(self).cast()
    }

    fn clock(&mut self) -> &mut Clock {
        &mut core_mut(self).clock
    }

    fn schedules(&mut self) -> &mut Schedules {
        &mut core_mut(self).schedules
    }

    fn play_commands(&mut self) {
        core_mut(self).play_commands();
    }

    fn discard_commands(&mut self) {
        core_mut(self).discard_commands();
    }

    fn end_frame(&mut self, dt: Duration) {
        core_mut(self).end_frame(dt);
    }
}
