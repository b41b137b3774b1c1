//! What a registry keeps beside its values, reached by id, so that saving it is compiled once and not for each type.

use crate::base::mask::Word;
use crate::base::queue::{AnyQueue, Queue, Removal};
use crate::declare::Declared;
use crate::state::Core;
use crate::storage::Storage;
use crate::storage::tracking::{Tick, Tracker};

/// The record of a tracked component.
pub struct History<R: Declared> {
    pub holders: fn(&Core<R>, usize) -> Word,
    /// When the value at an index was added, and last changed.
    pub stamps: fn(&Core<R>, usize) -> [Tick; 2],
    pub set_stamps: fn(&mut Core<R>, usize, [Tick; 2]),
    pub log: fn(&Core<R>) -> &dyn Queue<Removal>,
    pub log_mut: fn(&mut Core<R>) -> &mut dyn Queue<Removal>,
}

/// The order of a component's values, where it depends on what was removed and is there for a game to see.
pub struct Rows<R: Declared> {
    pub holders: fn(&Core<R>, usize) -> Word,
    pub order: fn(&Core<R>) -> &[u32],
    pub move_to_row: fn(&mut Core<R>, usize, usize) -> bool,
}

pub struct EventQueue<R: Declared> {
    pub get: fn(&Core<R>) -> &dyn AnyQueue,
    pub get_mut: fn(&mut Core<R>) -> &mut dyn AnyQueue,
}

pub fn history<R: Declared>(id: usize) -> Option<History<R>> {
    let found = &mut None;
    each_tracked!(|id: usize, found: &mut Option<History<R>>| {
        if id == T::ID {
            *found = Some(History {
                holders: Core::holders::<T>,
                stamps: |core, index| core.column::<T>().tracker.stamps(index),
                set_stamps: |core, index, stamps| core.column_mut::<T>().tracker.set_stamps(index, stamps),
                log: |core| core.column::<T>().tracker.log().expect("it is tracked"),
                log_mut: |core| core.column_mut::<T>().tracker.log_mut().expect("it is tracked"),
            });
        }
    });
    found.take()
}

pub fn rows<R: Declared>(id: usize) -> Option<Rows<R>> {
    let found = &mut None;
    each_component!(|id: usize, found: &mut Option<Rows<R>>| {
        if const { T::Storage::HAS_OWN_ORDER } && id == T::ID {
            *found = Some(Rows {
                holders: Core::holders::<T>,
                order: |core| core.column::<T>().storage.order(),
                move_to_row: |core, index, row| core.column_mut::<T>().storage.move_to_row(index, row),
            });
        }
    });
    found.take()
}

pub fn event_queue<R: Declared>(id: usize) -> EventQueue<R> {
    let found = &mut None;
    each_event!(|id: usize, found: &mut Option<EventQueue<R>>| {
        if id == T::ID {
            *found = Some(EventQueue { get: |core| core.ring::<T>(), get_mut: |core| core.ring_mut::<T>() });
        }
    });
    found.take().expect("the id is that of an event")
}

/// The last tick that every reader has passed. They cannot tell apart the stamps up to it, so a save writes those as 1.
#[derive(Clone, Copy)]
pub struct Horizon(Tick);

impl Horizon {
    pub fn of<R: Declared>(core: &Core<R>) -> Self {
        #[cfg_attr(not(feature = "alloc"), allow(unused_mut, reason = "there are no systems"))]
        let mut oldest = core.clock.frame_start;
        #[cfg(feature = "alloc")]
        for tick in core.schedules.last_runs() {
            oldest = if tick == 0 { oldest } else { oldest.min(tick) };
        }
        Self(oldest)
    }

    pub fn shorten(self, stamp: Tick) -> Tick {
        if stamp <= self.0 { stamp.min(1) } else { stamp }
    }
}
