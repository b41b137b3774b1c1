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
    pub kept: Position,
    /// Of the first item that is news: not from before the last frame to end, and not copied from another queue.
    pub recent: Position,
    /// Of the first item since the last `end_frame`.
    pub frame_start: Position,
    /// Of the next item.
    pub end: Position,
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

    /// Starts a frame.
    fn end_frame(&mut self);

    /// Drops the items of earlier frames, except those from `needed` on. With `linger`, the recent ones stay, spent.
    fn expire(&mut self, needed: Option<Position>, linger: bool);
}
