//! First-in, first-out queues: events and removals.
//!
//! Each item has a position for good. A paused reader keeps old items while later ones go, so what a queue holds may
//! have gaps. The `ring` stores the items, its `positions` say which they are, and a `cursor` says which a reader is owed.

#[cfg(feature = "alloc")]
mod cursor;
mod items;
mod positions;
mod reading;
mod ring;

use core::ops::Range;

#[cfg(feature = "alloc")]
pub use cursor::{Cursor, Role, Verdict, copy_with_room};
pub use items::Items;
pub use positions::{Hold, Marks, Positions};
pub use reading::Reading;
pub use ring::Ring;

use super::entity::Entity;

/// How many items a queue was given before this one.
pub type Position = u64;

/// An entry in the log of a tracked component.
#[derive(Clone, Copy, Debug)]
pub struct Removal {
    /// The entity that lost a value.
    pub entity: Entity,
    /// The tick at which it had gained it, which tells whether a system ever saw the value.
    pub added: u64,
}

/// A [`Ring`] of any type.
pub trait AnyQueue {
    /// Which items it holds.
    fn positions(&self) -> &Positions;

    /// The same, to change why they are held.
    fn positions_mut(&mut self) -> &mut Positions;

    /// Sets some items aside, to be popped or dropped. No reader sees them again. It runs no destructor.
    fn take(&mut self, range: Range<Position>);

    /// Whether its items have a destructor.
    fn needs_drop(&self) -> bool;

    /// Drops the items that were set aside.
    fn drop_taken(&mut self);

    /// Drops the oldest item, if it lies before `position`.
    fn drop_oldest_before(&mut self, position: Position) -> bool {
        let oldest = self.positions().next_held(0);
        let is_before = oldest < position.min(self.positions().end());
        if is_before {
            self.take(oldest..oldest + 1);
            self.drop_taken();
        }
        is_before
    }
}

/// A [`Ring`] of any size and memory, so that system parameters need not name the registry.
pub trait Queue<T>: AnyQueue {
    /// The most that it holds without growing.
    fn limit(&self) -> usize;

    /// Adds an item, or hands it back if the queue is full.
    fn push(&mut self, item: T) -> Result<(), T>;

    /// The first of the items that were set aside.
    fn pop_taken(&mut self) -> Option<T>;

    /// Every item that it stores, in two parts.
    fn halves(&self) -> [&[T]; 2];

    /// The items that it still holds from one position up to another.
    fn between(&self, from: Position, to: Position) -> Items<'_, T> {
        Items::new(&[], self.halves(), self.positions(), &[], from..to)
    }

    /// Adds an item to a queue that is being filled, at a position past those before it.
    fn push_at(&mut self, position: Position, hold: Hold, item: T) -> Result<(), T> {
        if position < self.positions().end() || position == Position::MAX {
            return Err(item);
        }
        self.positions_mut().skip_to(position);
        self.push(item)?;
        self.positions_mut().hold_last(hold);
        Ok(())
    }

    /// Ends the filling, and goes on from where the original was.
    fn resume(&mut self, marks: Marks) {
        self.positions_mut().resume(marks);
    }
}
