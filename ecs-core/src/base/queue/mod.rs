//! First-in, first-out queues: events and removals.

mod cursor;
mod items;
mod ring;

pub use cursor::{Cursor, Role, advance};
pub use items::Items;
pub use ring::Ring;

/// How many items a queue was given before this one. Readers keep their place as a position.
pub type Position = u64;

/// The positions that a queue holds.
#[derive(Clone, Copy, Default)]
pub struct Span {
    /// Of the oldest item.
    pub first: Position,
    /// Of the oldest item that a reader may be owed. Those before it are spent: only a transient schedule reads them,
    /// and they give way to new ones.
    pub owed: Position,
    /// Of the oldest item that is sure to stay. Those before it give way too, but only where the queue cannot grow.
    pub kept: Position,
    /// Of the first item since a panic kept readers from their turns. See [`Queue::mark_unread`].
    pub stranded: Position,
    /// Of the first item that is news: not from before the last frame to end, and not copied from another queue.
    pub recent: Position,
    /// Of the first item since the last `end_frame`.
    pub frame_start: Position,
    /// Of the next item.
    pub end: Position,
    /// Whether it has been too full for an item since the last `end_frame`.
    pub refused: bool,
}

impl Span {
    /// How many items from `position` on it no longer holds.
    #[inline]
    pub fn dropped_since(&self, position: Position) -> usize {
        usize::try_from(self.first.saturating_sub(position)).unwrap_or(usize::MAX)
    }
}

/// What the readers of a queue ask of it at the end of a frame.
#[derive(Clone, Copy, Default)]
pub struct Holds {
    /// The first item that must stay.
    pub firm: Option<Position>,
    /// The first item that should stay while there is room.
    pub loose: Option<Position>,
    /// Whether the last frame's items should stay, spent, for a transient schedule.
    pub linger: bool,
}

/// A [`Ring`] of any size and memory, so that system parameters need not name the registry.
pub trait Queue<T> {
    /// The positions that it holds.
    fn span(&self) -> Span;

    /// The most that it holds without growing.
    fn limit(&self) -> usize;

    /// Adds an item, or hands it back if the queue is full.
    fn push(&mut self, item: T) -> Result<(), T>;

    /// Takes the oldest item.
    fn pop(&mut self) -> Option<T>;

    /// The items that it still holds from one position up to another.
    fn between(&self, from: Position, to: Position) -> Items<'_, T>;

    /// Drops the items before `position`.
    fn release(&mut self, position: Position);

    /// Notes that a panic may have kept its readers from what it holds. If that then filled the queue for a sender that
    /// runs before them, they would never get their turn.
    fn mark_unread(&mut self);

    /// Drops the oldest item, if it was stranded in an earlier frame.
    fn give_way(&mut self) -> bool;

    /// Starts a frame. If a panic ended the last, its items are stranded.
    fn end_frame(&mut self, panicked: bool);

    /// Drops the items of earlier frames that nothing holds.
    fn expire(&mut self, holds: Holds);
}
