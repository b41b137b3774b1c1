//! The bytes of packets and datagrams, as `docs/wire-format.md` describes them.

mod ack;
mod guard;
mod header;
mod manifest;
mod piece;
mod reader;
mod same;
mod shape;
mod slots;
mod stamp;
mod value;

pub use ack::Ack;
pub use header::{Basis, Connections, Header, InputReport};
pub use manifest::Manifest;
pub use piece::{Cut, MAX_DATAGRAM, Piece};
pub use reader::{Reader, write_varint};
pub use same::Comparer;
pub use shape::shape_of;
pub use slots::{SlotReader, SlotWriter};
pub use stamp::{Kind, Moment, Stamp, seal};
pub use value::{Encoder, Replicable};

/// A link, as the slot that comes before its source: twice a target's, or twice a sibling's and one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Before(pub u32);

impl Before {
    pub fn target(slot: u32) -> Self {
        Self(slot << 1)
    }

    pub fn sibling(slot: u32) -> Self {
        Self(slot << 1 | 1)
    }

    pub fn slot(self) -> u32 {
        self.0 >> 1
    }

    pub fn is_sibling(self) -> bool {
        self.0 & 1 != 0
    }
}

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
