//! Which positions a queue holds, and why.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use super::Position;
use crate::base::error::Holder;
use crate::base::memory::blank_struct;

/// Why items are held. In a full queue that cannot grow, all but the firm ones give way, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    /// For a transient schedule, or for code outside a schedule. They are no part of the state.
    Spent,
    /// For a system that may turn out not to read them.
    Loose,
    /// For a reader.
    Firm,
}

/// Neighbouring positions that are held alike.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub start: Position,
    pub end: Position,
    pub hold: Hold,
}

/// What a queue remembers besides its items.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// The position of the next item.
    pub end: Position,
    /// Of the first item since the last `end_frame`.
    pub frame_start: Position,
    /// A panic may have kept readers from the items before this. If they filled the queue for a sender that runs
    /// earlier, the readers would never get their turn, so they give way to `send`.
    pub droppable: Position,
    /// The items before this give way to `try_send` too, as the panic may have been over this very queue.
    pub abandoned: Position,
    /// Whether it has been too full for an item since the last `end_frame`.
    pub refused: bool,
}

/// In the order stored: the items that are taken, then the older runs, then the newest run, which is firm.
pub struct Positions {
    /// How many items have been set aside.
    pub(super) taken: usize,
    /// Where the newest run starts.
    newest: Position,
    pub(super) marks: Marks,
    /// The items before this came from a copy or a save.
    copied: Position,
    /// Only a schedule makes gaps, so without one nothing is allocated.
    #[cfg(feature = "alloc")]
    older: Option<Box<Older>>,
}

#[cfg(feature = "alloc")]
struct Older {
    /// Ascending, and none is empty.
    runs: Vec<Run>,
    holder: Option<Holder>,
}

blank_struct!(Marks { end, frame_start, droppable, abandoned, refused });
blank_struct!(Positions { taken, newest, marks, copied, older if feature = "alloc" });

impl Positions {
    #[inline]
    pub fn end(&self) -> Position {
        self.marks.end
    }

    #[inline]
    pub fn marks(&self) -> Marks {
        self.marks
    }

    #[inline]
    pub fn taken(&self) -> usize {
        self.taken
    }

    #[inline]
    fn older(&self) -> &[Run] {
        #[cfg(feature = "alloc")]
        if let Some(older) = &self.older {
            return &older.runs;
        }
        &[]
    }

    /// All that it holds, oldest first.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = Run> + Clone {
        let newest = Run { start: self.newest, end: self.end(), hold: Hold::Firm };
        self.older().iter().copied().chain((newest.start < newest.end).then_some(newest))
    }

    /// What a copy or a save holds.
    pub fn saved_runs(&self) -> impl Iterator<Item = Run> + Clone {
        self.runs().filter(|run| run.hold != Hold::Spent)
    }

    /// Where among the stored items those of a range lie.
    #[inline]
    pub fn offsets(&self, range: &Range<Position>) -> Range<usize> {
        let before = |position: Position| {
            let within = |start: Position, end: Position| (position.min(end).saturating_sub(start)) as usize;
            let older: usize = self.older().iter().map(|run| within(run.start, run.end)).sum();
            self.taken + older + within(self.newest, self.end())
        };
        before(range.start)..before(range.end)
    }

    /// The first position from this one on that it holds, or else the end.
    pub fn next_held(&self, position: Position) -> Position {
        self.runs().find(|run| position < run.end).map_or(self.end(), |run| run.start.max(position))
    }

    /// Where a new reader starts: at this frame's items, or at those just before them that are held so firmly.
    pub fn first_for_newcomer(&self, hold: Hold) -> Position {
        let reach = |start, run: Run| if run.hold >= hold && start <= run.end { run.start.min(start) } else { start };
        self.runs().rev().fold(self.marks.frame_start, reach)
    }

    /// The reader that holds its oldest items back.
    pub fn holder(&self) -> Option<Holder> {
        #[cfg(feature = "alloc")]
        if let Some(older) = &self.older {
            return older.holder;
        }
        None
    }

    /// Some items that can go to make room.
    pub(super) fn giving_way(&self) -> Option<Range<Position>> {
        let run = self.older().iter().filter(|run| run.hold != Hold::Firm).min_by_key(|run| run.hold)?;
        // Closing the gap moves every item before it, so behind many of them several go at once.
        let count = 1 + self.offsets(&(0..run.start)).end as Position / 16;
        Some(run.start..run.end.min(run.start + count))
    }

    /// Notes a panic over a full queue.
    pub fn mark_droppable(&mut self) {
        self.marks.droppable = self.end();
    }

    /// Starts a frame.
    #[inline]
    pub fn end_frame(&mut self, panicked: bool) {
        let marks = &mut self.marks;
        marks.frame_start = marks.end;
        if panicked {
            marks.droppable = marks.end;
        }
        if core::mem::take(&mut marks.refused) && panicked {
            marks.abandoned = marks.end;
        }
    }

    /// Stops holding a range.
    pub(super) fn remove(&mut self, range: &Range<Position>) {
        #[cfg(feature = "alloc")]
        if range.start > self.newest || !self.older().is_empty() {
            self.split_at(range.start);
            self.split_at(range.end.min(self.newest));
            self.older_mut().runs.retain(|run| !range.contains(&run.start));
        }
        self.newest = range.end.clamp(self.newest, self.end());
    }

    /// Goes back to the start, to be filled like `source`. It holds nothing.
    pub(super) fn start_copy(&mut self, _source: &Self) {
        (self.newest, self.marks) = (0, Marks::default());
        #[cfg(feature = "alloc")]
        if _source.older.is_some() || self.older.is_some() {
            self.set_holder(_source.holder());
        }
    }

    /// Leaves a gap before the next item.
    pub(super) fn skip_to(&mut self, position: Position) {
        if position <= self.end() {
            return;
        }
        #[cfg(feature = "alloc")]
        self.close_newest(self.end(), Hold::Firm);
        // With no allocator there is no schedule, and what lies before a gap was held for one.
        self.taken += (self.end() - self.newest) as usize;
        (self.newest, self.marks.end) = (position, position);
    }

    /// Says why the item that was just pushed is held.
    pub(super) fn hold_last(&mut self, _hold: Hold) {
        #[cfg(feature = "alloc")]
        if _hold != Hold::Firm {
            self.close_newest(self.end() - 1, Hold::Firm);
            self.close_newest(self.end(), _hold);
        }
    }

    pub fn resume(&mut self, marks: Marks) {
        self.skip_to(marks.end);
        let end = self.end();
        (self.marks, self.copied) = (Marks { end, frame_start: marks.frame_start.min(end), ..marks }, end);
    }
}

#[cfg(feature = "alloc")]
impl Positions {
    pub fn copied(&self) -> Position {
        self.copied
    }

    /// Also allocates what a steady frame needs.
    pub fn set_holder(&mut self, holder: Option<Holder>) {
        self.older_mut().holder = holder;
    }

    /// Says why the items of a range are held.
    pub fn hold(&mut self, range: Range<Position>, hold: Hold) {
        self.split_at(range.start);
        self.split_at(range.end);
        let runs = &mut self.older_mut().runs;
        runs.iter_mut().filter(|run| range.contains(&run.start)).for_each(|run| run.hold = hold);
        runs.dedup_by(|next, run| run.absorb(next));
    }

    fn older_mut(&mut self) -> &mut Older {
        self.older.get_or_insert_with(|| Box::new(Older { runs: Vec::with_capacity(16), holder: None }))
    }

    /// Makes sure that no run lies on both sides of a position.
    fn split_at(&mut self, position: Position) {
        if position > self.newest {
            let run = Run { start: self.newest, end: position.min(self.end()), hold: Hold::Firm };
            self.older_mut().runs.extend((run.start < run.end).then_some(run));
            self.newest = run.end;
        } else if let Some(nth) = self.older().iter().position(|run| run.start < position && position < run.end) {
            let runs = &mut self.older_mut().runs;
            runs.insert(nth, Run { end: position, ..runs[nth] });
            runs[nth + 1].start = position;
        }
    }

    /// Moves the start of the newest run to the older ones.
    fn close_newest(&mut self, end: Position, hold: Hold) {
        let run = Run { start: core::mem::replace(&mut self.newest, end), end, hold };
        if run.start < run.end && !self.older_mut().runs.last_mut().is_some_and(|last| last.absorb(&run)) {
            self.older_mut().runs.push(run);
        }
    }
}

#[cfg(feature = "alloc")]
impl Run {
    /// Grows by the next run, if that is like it and leaves no gap.
    fn absorb(&mut self, next: &Self) -> bool {
        let fits = self.end == next.start && self.hold == next.hold;
        if fits {
            self.end = next.end;
        }
        fits
    }
}
