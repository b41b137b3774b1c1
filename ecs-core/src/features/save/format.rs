//! What the writer and the reader agree on. Released saves depend on every name and position here.

use crate::base::mask::{BITS, Word};
use crate::declare::Declared;

/// The version of the format that is written.
pub const FORMAT: u32 = 3;

/// Whether the registry has an event that is not transient.
pub const fn saves_events<R: Declared>() -> bool {
    let mut id = R::DECLARATION.strategies.len() + R::DECLARATION.resource_count;
    while id < R::DECLARATION.first_relation() && R::DECLARATION.items[id].transient {
        id += 1;
    }
    id < R::DECLARATION.first_relation()
}

/// The name of the struct that a save is, for formats that write one.
pub const STRUCT: &str = "Save";

macro_rules! sections {
    ($($Section:ident $key:literal,)*) => {
        /// A field of a save.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Section { $($Section,)* }

        impl Section {
            /// In the order written.
            pub const ALL: &[Self] = &[$(Self::$Section),*];
            pub const KEYS: &[&str] = &[$($key),*];
        }
    };
}

sections! {
    Format "format",
    Version "version",
    Entities "entities",
    Dead "dead",
    Disabled "disabled",
    Components "components",
    Resources "resources",
    Tags "tags",
    NumberTags "number_tags",
    Schedules "schedules",
    Dt "dt",
    Relations "relations",
    Placement "placement",
    DeadBeyond "dead_beyond",
    Order "order",
    Events "events",
    Removals "removals",
    Clock "clock",
    Changes "changes",
    ResourceChanges "resource_changes",
    Progress "progress",
}

impl Section {
    /// The sections of one version of the format.
    pub fn of_format(format: u32) -> &'static [Self] {
        match format {
            1 => &Self::ALL[..Self::Relations as usize],
            2 => &Self::ALL[..Self::DeadBeyond as usize],
            _ => Self::ALL,
        }
    }

    pub fn find(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|section| section.key() == key)
    }

    pub const fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }
}

/// The indices that one mask of stamps covers. A wider mask would not survive the tools that read JSON numbers as floats.
pub const STAMP_BLOCK: usize = u32::BITS as usize;

/// The indices in a [`Block`].
pub const BLOCK: u64 = u64::BITS as u64;

/// Some of the [`BLOCK`] indices from `number * BLOCK` on.
#[derive(Clone, Copy)]
pub struct Block {
    pub number: u64,
    pub mask: u64,
}

impl Block {
    #[inline]
    pub fn len(self) -> usize {
        self.mask.count_ones() as usize
    }

    /// The mask words in which it has an index, each with its bits. They may lie past any capacity.
    #[inline]
    pub fn words(self) -> impl Iterator<Item = (usize, Word)> {
        (0..BLOCK / BITS as u64).filter_map(move |part| {
            let (word, bits) = (self.number * BLOCK / BITS as u64 + part, (self.mask >> (part * BITS as u64)) as Word);
            (bits != 0).then(|| (usize::try_from(word).unwrap_or(usize::MAX), bits))
        })
    }

    #[inline]
    pub fn indices(mut self) -> impl Iterator<Item = u64> {
        core::iter::from_fn(move || {
            let offset = (self.mask != 0).then(|| self.mask.trailing_zeros())?;
            self.mask &= self.mask - 1;
            Some(self.number * BLOCK + u64::from(offset))
        })
    }
}
