//! What one run of a system is owed by a queue.

use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;

use super::{Items, Position, Positions, Queue, Removal};
use crate::base::memory::AtomicUsize;

/// What a run did with a queue. Parameters only borrow the cursor, and the schedule moves it afterwards by this.
///
/// A system with a shared registry may read from several threads, which all store the same.
#[derive(Default)]
pub struct Receipt {
    /// How many positions past the cursor it was given.
    pub given: AtomicUsize,
    /// Not zero if it looked at the items.
    pub has_read: AtomicUsize,
    /// How many positions past the cursor it began to send, and how many items it sent.
    pub first_sent: AtomicUsize,
    pub sent: AtomicUsize,
}

/// The items in `owed`, and all from `from` on.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub owed: &'a [Range<Position>],
    pub from: Position,
    /// Removals that come before those, and are no longer in the log.
    pub kept: &'a [Removal],
    /// How many it is known to have missed.
    pub missed: usize,
    pub receipt: Option<&'a Receipt>,
    /// Whether the system has the whole registry, so that its `EventsMut` may be one of many in its run.
    pub is_lent: bool,
}

impl<'a> Reading<'a> {
    /// The reading of code that has no cursor: what is new since the last `end_frame`.
    #[inline]
    pub fn of_frame(positions: &Positions) -> Self {
        Self { owed: &[], from: positions.marks.frame_start, kept: &[], missed: 0, receipt: None, is_lent: false }
    }

    /// Notes that the system has had its chance at the items before `end`.
    #[inline]
    pub fn give(&self, end: Position) {
        if let Some(receipt) = self.receipt {
            let given = usize::try_from(end.saturating_sub(self.from)).unwrap_or(usize::MAX);
            receipt.given.store(given.max(receipt.given.load(Relaxed)), Relaxed);
        }
    }

    /// Like `give`, for a system that may go on to send.
    #[inline]
    pub fn give_to_sender(&self, end: Position) {
        self.give(end);
        if let Some(receipt) = self.receipt {
            receipt.first_sent.store(receipt.given.load(Relaxed), Relaxed);
        }
    }

    #[inline]
    pub fn note_sent(&self) {
        if let Some(receipt) = self.receipt {
            receipt.sent.store(receipt.sent.load(Relaxed).wrapping_add(1), Relaxed);
        }
    }

    /// Notes that it has looked at the items before `end`.
    #[inline]
    pub fn note_read(&self, end: Position) {
        self.give(end);
        if let Some(receipt) = self.receipt {
            receipt.has_read.store(1, Relaxed);
        }
    }

    /// Reads `front`, and then the items before `end`.
    #[inline]
    pub fn read<T>(&self, front: &'a [T], queue: &'a (impl Queue<T> + ?Sized), end: Position) -> Items<'a, T> {
        self.note_read(end);
        Items::new(front, queue.halves(), queue.positions(), self.owed, self.from..end)
    }

    /// How many of its items the queue still holds, and how many it was ever owed.
    pub fn count(&self, positions: &Positions) -> (usize, usize) {
        let last = self.from..positions.end();
        self.owed.iter().chain([&last]).fold((0, self.missed), |(held, owed), range| {
            let len = usize::try_from(range.end.saturating_sub(range.start)).unwrap_or(usize::MAX);
            (held + positions.offsets(range).len(), owed.saturating_add(len))
        })
    }

    /// How many of its items are gone.
    pub fn missed(&self, positions: &Positions) -> usize {
        let (held, owed) = self.count(positions);
        owed - held
    }
}
