//! When each value of a `Tracked` component was added, changed and removed.

#[cfg(feature = "alloc")]
mod backlog;
mod clock;
mod mutation;
mod timeline;
mod window;

#[cfg(feature = "alloc")]
pub use backlog::{MissedChanges, SeenHolders, TrackedColumn};
pub use clock::{Clock, ResourceStamp, Tick};
pub use mutation::Mut;
use timeline::Timeline;
pub use timeline::{News, RawTimeline};
pub use window::Window;

use crate::base::entity::Entity;
use crate::base::mask::Word;
use crate::base::memory::{Blank, Layout, blank_struct};
use crate::base::queue::{AnyQueue, Position, Queue, Removal, Ring};

/// A component's two timelines, by their places wherever both are listed.
pub const ADDED: usize = 0;
pub const CHANGED: usize = 1;

/// The record of a component's changes, or [`Untracked`] for none. The provided methods record nothing.
///
/// # Safety
///
/// If `TRACKS`, `timeline` gives one that spans the registry's capacity.
pub unsafe trait Tracker: Blank + 'static {
    /// Whether anything is recorded.
    const TRACKS: bool;

    /// When each value was [`ADDED`], or last [`CHANGED`]. It is not to be used unless `TRACKS`.
    ///
    /// # Safety
    ///
    /// `this` points at a live tracker.
    #[inline(always)]
    unsafe fn timeline(_this: *const Self, _which: usize) -> RawTimeline {
        RawTimeline::NONE
    }

    /// The entities that lost a value, found without borrowing the timelines.
    ///
    /// # Safety
    ///
    /// `this` points at a live tracker.
    #[inline(always)]
    unsafe fn removals(_this: *const Self) -> Option<*const dyn Queue<Removal>> {
        None
    }

    /// The entities that lost a value.
    fn log(&self) -> Option<&dyn Queue<Removal>> {
        None
    }

    /// Like `log`, but mutable.
    fn log_mut(&mut self) -> Option<&mut dyn Queue<Removal>> {
        None
    }

    /// Of some entities of a word, those that were added and those that were changed after a tick.
    fn newer(&self, _word: usize, _bits: Word, _since: Tick) -> [Word; 2] {
        [0; 2]
    }

    /// When the value at `index` was added, and last changed.
    fn stamps(&self, _index: usize) -> [Tick; 2] {
        [0; 2]
    }

    /// Sets those, for a load. They may be older than their neighbours'.
    fn set_stamps(&mut self, _index: usize, _stamps: [Tick; 2]) {}

    /// Records a new value, which also counts as changed.
    #[inline(always)]
    fn record_added(&mut self, _index: usize, _tick: Tick) {}

    /// Records a change.
    #[inline(always)]
    fn record_changed(&mut self, _index: usize, _tick: Tick) {}

    /// Records a removal.
    #[inline(always)]
    fn record_removed(&mut self, _entity: Entity) {}

    /// Brings the record of a value that outlived a restore back to `now`, if it lies after it.
    #[inline(always)]
    fn rewind(&mut self, _index: usize, _now: Tick) {}

    /// Copies the record of the entities in the first `words` words, and every removal.
    fn copy_from(&mut self, _source: &Self, _words: usize) {}

    /// The memory that it has reserved.
    fn bytes(&self) -> usize {
        0
    }
}

/// The tracker of a component that is not `Tracked`.
pub struct Untracked;

blank_struct!(Untracked {});

// SAFETY: it does not track.
unsafe impl Tracker for Untracked {
    const TRACKS: bool = false;
}

/// The tracker of a `Tracked` component.
pub struct History<L: Layout> {
    added: Timeline<L>,
    changed: Timeline<L>,
    removals: Ring<Removal, L::Log<Removal>>,
}

blank_struct!([L: Layout] History<L> { added, changed, removals });

// SAFETY: a `Timeline<L>` spans the capacity.
unsafe impl<L: Layout> Tracker for History<L> {
    const TRACKS: bool = true;

    #[inline(always)]
    unsafe fn timeline(this: *const Self, which: usize) -> RawTimeline {
        // SAFETY: `this` is live.
        unsafe { Timeline::raw(if which == ADDED { &raw const (*this).added } else { &raw const (*this).changed }) }
    }

    #[inline(always)]
    unsafe fn removals(this: *const Self) -> Option<*const dyn Queue<Removal>> {
        // SAFETY: `this` is live.
        Some(unsafe { &raw const (*this).removals })
    }

    fn log(&self) -> Option<&dyn Queue<Removal>> {
        Some(&self.removals)
    }

    #[inline]
    fn log_mut(&mut self) -> Option<&mut dyn Queue<Removal>> {
        Some(&mut self.removals)
    }

    fn newer(&self, word: usize, bits: Word, since: Tick) -> [Word; 2] {
        [self.added.newer(word, bits, since), self.changed.newer(word, bits, since)]
    }

    #[inline(always)]
    fn record_added(&mut self, index: usize, tick: Tick) {
        self.added.record(index, tick);
        self.changed.record(index, tick);
    }

    #[inline(always)]
    fn record_changed(&mut self, index: usize, tick: Tick) {
        self.changed.record(index, tick);
    }

    #[inline]
    fn record_removed(&mut self, entity: Entity) {
        // A log that cannot grow drops its oldest entry, which readers count as missed.
        let removal = Removal { entity, added: self.added.tick(entity.index() as usize) };
        while self.removals.push(removal).is_err() && self.removals.drop_oldest_before(Position::MAX) {}
    }

    fn stamps(&self, index: usize) -> [Tick; 2] {
        [self.added.tick(index), self.changed.tick(index)]
    }

    fn set_stamps(&mut self, index: usize, [added, changed]: [Tick; 2]) {
        self.added.set(index, added);
        self.changed.set(index, changed);
    }

    fn rewind(&mut self, index: usize, now: Tick) {
        self.added.rewind(index, now);
        self.changed.rewind(index, now);
    }

    fn copy_from(&mut self, source: &Self, words: usize) {
        self.added.copy_from(&source.added, words);
        self.changed.copy_from(&source.changed, words);
        self.removals.copy_from(&source.removals);
    }

    fn bytes(&self) -> usize {
        2 * Timeline::<L>::BYTES + self.removals.limit().max(L::CAPACITY) * size_of::<Removal>()
    }
}
