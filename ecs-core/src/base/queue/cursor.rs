//! A system's place in a queue, kept between its runs.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;

use super::reading::Receipt;
use super::{Position, Reading, Removal};

/// What is known of how a system uses a queue. An `EventsMut` and the whole registry show that only by running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It has run and never read. Items wait for it while there is room, and only so many.
    #[default]
    Bystander,
    /// It takes the whole registry and has not run. Items wait for it while there is room.
    Possible,
    /// It has an `EventsMut` and has not run. It counts as a reader if the queue has no other.
    Expected,
    /// It reads, but may never run: it waits for another event or for a state. Items wait as for a bystander.
    Occasional,
    /// Items wait until it has seen them.
    Reader,
}

impl Role {
    /// By their numbers.
    #[cfg(feature = "serde")]
    pub const ALL: [Self; 5] = [Self::Bystander, Self::Possible, Self::Expected, Self::Occasional, Self::Reader];

    pub fn reads(self) -> bool {
        self >= Self::Occasional
    }
}

/// What becomes of the items of the current turn when it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    /// The system is owed them.
    #[default]
    Taken,
    /// It forfeits them.
    Skipped,
    /// They count as part of its next turn.
    Open,
}

impl Verdict {
    /// By their numbers.
    #[cfg(feature = "serde")]
    pub const ALL: [Self; 3] = [Self::Taken, Self::Skipped, Self::Open];
}

#[derive(Default)]
pub struct Cursor {
    /// The id of the event or tracked component.
    pub queue: usize,
    /// What it has not seen of earlier turns, ascending.
    pub owed: Vec<Range<Position>>,
    /// The first item of the current turn that it has not seen.
    pub from: Position,
    pub role: Role,
    pub turn: Verdict,
    /// How many items stopped waiting for it.
    pub missed: usize,
    /// The removals that it took out of the log when it was skipped.
    pub kept: Vec<Removal>,
    /// Where the queue ended after the last fixed step.
    pub step_start: Position,
    /// Of its current run. It is not saved.
    pub receipt: Receipt,
}

/// Copies a list along with its room, so that neither side grows in a steady frame.
pub fn copy_with_room<T: Clone>(target: &mut Vec<T>, source: &Vec<T>) {
    target.clear();
    target.reserve_exact(source.capacity());
    target.extend_from_slice(source);
}

impl Cursor {
    #[inline]
    pub fn reading(&self, is_lent: bool) -> Reading<'_> {
        let Self { owed, kept, receipt, .. } = self;
        Reading { owed, from: self.from, kept, missed: self.missed, receipt: Some(receipt), is_lent }
    }

    #[inline]
    pub fn begin_run(&self) {
        self.receipt.given.store(0, Relaxed);
        self.receipt.has_read.store(0, Relaxed);
        self.receipt.sent.store(0, Relaxed);
    }

    /// The end of what its current run was given.
    pub fn given(&self) -> Position {
        self.from.saturating_add(self.receipt.given.load(Relaxed) as Position)
    }

    /// What its current run has sent.
    pub fn sent(&self) -> Range<Position> {
        let start = self.from.saturating_add(self.receipt.first_sent.load(Relaxed) as Position);
        start..start.saturating_add(self.receipt.sent.load(Relaxed) as Position)
    }

    pub fn has_read(&self) -> bool {
        self.receipt.has_read.load(Relaxed) != 0
    }

    /// Moves past what the run was given. If the run read, the cursor's role is at least `reader` from now on.
    pub fn end_run(&mut self, reader: Role) {
        let role = if self.has_read() { reader } else { Role::Bystander };
        self.role = if self.role.reads() { self.role } else { role };
        self.restart_at(self.given());
        self.begin_run();
    }

    /// Forgets all that it was owed.
    pub fn restart_at(&mut self, position: Position) {
        (self.from, self.missed) = (position, 0);
        self.owed.clear();
        self.kept.clear();
    }

    /// Makes what it is owed part of the current turn again. Only for a turn that is about to be forfeited.
    pub fn reopen(&mut self) {
        let (given, first) = (self.given(), self.owed.first().map_or(self.from, |range| range.start));
        self.owed.clear();
        self.from = first.min(self.from);
        self.receipt.given.store(usize::try_from(given - self.from).unwrap_or(usize::MAX), Relaxed);
    }

    /// Passes over the items before `end`. Returns where it was.
    pub fn pass_to(&mut self, end: Position) -> Position {
        let (from, given) = (self.from, self.given());
        self.from = from.max(end);
        self.receipt.given.store(given.saturating_sub(self.from) as usize, Relaxed);
        from
    }

    /// Makes it owed the items of the current turn, up to `end`.
    pub fn owe(&mut self, end: Position) {
        if self.from >= end {
            return;
        }
        match self.owed.last_mut() {
            Some(last) if last.end == self.from => last.end = end,
            _ => self.owed.push(self.from..end),
        }
        self.from = end;
    }

    /// The positions that it still wants, even those that no item has yet.
    pub fn wanted(&self) -> impl Iterator<Item = Range<Position>> + Clone {
        self.owed.iter().cloned().chain((self.turn != Verdict::Skipped).then_some(self.from..Position::MAX))
    }

    pub fn copy_from(&mut self, source: &Self) {
        (self.queue, self.from, self.role, self.turn) = (source.queue, source.from, source.role, source.turn);
        (self.missed, self.step_start) = (source.missed, source.step_start);
        copy_with_room(&mut self.owed, &source.owed);
        copy_with_room(&mut self.kept, &source.kept);
        self.begin_run();
    }
}
