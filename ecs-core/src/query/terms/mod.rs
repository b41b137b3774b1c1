//! The terms of a query, and what those over a component share.

use crate::storage::RawStorage;
use crate::storage::tracking::{RawTimeline, Tick};

/// The state of a term that requires a component and may use one of its timelines.
#[derive(Clone, Copy)]
pub struct Timed<S> {
    pub storage: S,
    pub timeline: RawTimeline,
    /// For a term, the stamp of its writes; for a filter, the last stamp that is not new.
    pub tick: Tick,
}

/// The members of `Term` for one that matches the entities with a `T`, given the path from its state to the storage.
macro_rules! requires {
    ($T:ident $(, $storage:ident)?) => {
        const LEAD: usize = <$T::Storage as Storage>::LEAD;
        const REQUIRES: bool = true;

        #[inline(always)]
        unsafe fn word(state: &mut Self::State, word: usize) -> Word {
            // SAFETY: the state is current, and the word is in bounds and ascends.
            unsafe { state$(.$storage)?.word(word) }
        }

        #[inline(always)]
        unsafe fn summary(state: &Self::State, block: usize) -> Word {
            // SAFETY: the storage is unchanged, and the block is in bounds.
            unsafe { state$(.$storage)?.summary(block) }
        }

        #[inline(always)]
        unsafe fn holds(state: &mut Self::State, index: usize) -> bool {
            // SAFETY: the state is current, and the index is in bounds and ascends.
            unsafe { state$(.$storage)?.holds(index) }
        }

        #[inline(always)]
        fn leader(state: &Self::State) -> *const [u32] {
            state$(.$storage)?.leader()
        }

        #[inline(always)]
        unsafe fn follow(state: &mut Self::State, row: usize) {
            // SAFETY: the state is current, and the row exists.
            unsafe { state$(.$storage)?.follow(row) }
        }
    };
}
pub(super) use requires;

/// Whether a vector holds the same piece of neighbouring values, so that a masked load can take some and not others.
const fn fills_lanes<S: RawStorage>() -> bool {
    S::SPLIT || S::SMALL && size_of::<S::Value>() == align_of::<S::Value>() && size_of::<S::Value>() <= 4
}

/// The members of `Query` for a term whose item borrows a `T`, given the path from its state to the storage.
macro_rules! borrows {
    ($T:ident $(, $storage:ident)?) => {
        type Addresses = <<RawOf<R, $T> as RawStorage>::Address as Address>::Check;
        type Room = <RawOf<R, $T> as RawStorage>::Room;

        const SPLIT: Option<usize> = if <RawOf<R, $T>>::SPLIT { Some($T::ID) } else { None };

        #[inline(always)]
        unsafe fn lent_shared<'a>(state: &mut Self::State, spot: Spot, room: *mut Self::Room) -> Self::Shared<'a, 'a> {
            // SAFETY: the entity matches, so the storage holds it, and the room of a split value is a `T`.
            unsafe {
                if const { !<RawOf<R, $T>>::SPLIT } {
                    return &*state$(.$storage)?.value_at(spot);
                }
                state$(.$storage)?.load(spot, room.cast());
                &*room.cast()
            }
        }
    };
}

// They come after the macros that they use.
mod entity;
mod optional;
mod reading;
mod writing;

pub use entity::RawEntities;
pub use reading::Val;
