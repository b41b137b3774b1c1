//! The bytes of a packet, as `docs/wire-format.md` describes them.

mod ack;
mod guard;
mod header;
mod reader;
mod slots;
mod value;

pub use ack::{Ack, Moment};
pub use header::{Header, Manifest, seal};
pub use reader::{Reader, write_varint};
pub use slots::{SlotReader, SlotWriter};
pub use value::{Replicable, same, write_value};

use ecs_registry::Entity;

/// A source's target, and its rank: siblings are in ascending rank.
pub type Link = (Entity, i64);

/// What a section holds. Sections come in ascending tag, and empty ones are left out.
#[derive(Clone, Copy)]
pub enum Section {
    /// Entities to forget.
    Gone,
    /// Entities that the packet gives whole: they have only the values that it holds.
    Whole,
    /// Values of the item of this number.
    Values(usize),
    /// Entities that lost their value of that item.
    Removals(usize),
}

impl Section {
    pub fn tag(self) -> u64 {
        match self {
            Self::Gone => 0,
            Self::Whole => 1,
            Self::Values(item) => 2 + 2 * item as u64,
            Self::Removals(item) => 3 + 2 * item as u64,
        }
    }
}
