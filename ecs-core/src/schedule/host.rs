//! What a schedule needs of a registry, so that the rest of it is compiled once.

use core::ptr;
use core::time::Duration;

use crate::base::memory::Layout;
use crate::declare::{ComponentOf, Declared, ItemVisitor};
use crate::state::progress::Schedules;
use crate::state::{Core, Ending, core_mut, core_of, play_commands};
use crate::storage::tracking::{Clock, TrackedColumn, Tracker};

pub trait Host {
    /// The registry as its systems take it.
    fn address(&mut self) -> *mut ();
    fn clock(&mut self) -> &mut Clock;
    fn schedules(&mut self) -> &mut Schedules;
    fn capacity(&self) -> usize;
    /// Calls `visit` with the record of a tracked component.
    fn with_column(&self, component: usize, visit: &mut dyn FnMut(&TrackedColumn<'_>));
    fn has_commands(&self) -> bool;
    fn play_commands(&mut self);
    fn discard_commands(&mut self);
    fn end_frame(&mut self, dt: Duration, ending: Ending);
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

    fn capacity(&self) -> usize {
        R::Layout::CAPACITY
    }

    fn with_column(&self, component: usize, visit: &mut dyn FnMut(&TrackedColumn<'_>)) {
        R::visit_components(&mut Finding { core: core_of(self), component, visit });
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

    fn end_frame(&mut self, dt: Duration, ending: Ending) {
        core_mut(self).end_frame(dt, ending);
    }
}

struct Finding<'a, R: Declared> {
    core: &'a Core<R>,
    component: usize,
    visit: &'a mut dyn FnMut(&TrackedColumn<'_>),
}

impl<R: Declared> ItemVisitor<R> for Finding<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { T::Tracker::TRACKS } && T::ID == self.component {
            let (core, tracker) = (self.core, &self.core.column::<T>().tracker);
            let Some(removals) = tracker.log() else { return };
            (self.visit)(&TrackedColumn {
                words: core.entities.words(),
                any_disabled: core.entities.any_disabled(),
                disabled: &|word| core.entities.parts().2.words()[word],
                holders: &|word| core.holders::<T>(word),
                newer: &|word, bits, since| tracker.newer(word, bits, since),
                removals,
            });
        }
    }
}
