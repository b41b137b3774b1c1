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

/// A struct inside a section.
pub struct Record {
    pub name: &'static str,
    pub expected: &'static str,
    /// In the order written.
    pub keys: &'static [&'static str],
    /// Those that hold an `Option`, which TOML leaves out.
    pub optional: &'static [&'static str],
}

macro_rules! records {
    ($($RECORD:ident: $Name:ident { $($key:ident),* } $(optional { $($optional:ident),* })?;)*) => {$(
        pub const $RECORD: Record = Record {
            name: stringify!($Name),
            expected: concat!("a `", stringify!($Name), "`, with the fields", $(" `", stringify!($key), "`"),*),
            keys: &[$(stringify!($key)),*],
            optional: &[$($(stringify!($optional)),*)?],
        };
    )*};
}

records! {
    DURATION: Duration { secs, nanos };
    SCHEDULE: Schedule { name, leftover, stepped, idle, closing, behind, systems } optional { leftover, closing };
    SYSTEM: System { name, stage, last_run, skipped, paused, inside, events, removals, missed };
    CURSOR: Cursor { name, role, turn, owed, from, step_start, missed, kept };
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

/// The blocks that are not empty, each after the number of those passed over. They are the same whatever the size of a word.
///
/// `words` are those of a mask with their positions, ascending. Some may be empty or left out.
#[inline]
pub fn blocks<W: Iterator<Item = (usize, Word)>>(mut words: W) -> Blocks<W> {
    Blocks { ahead: words.next(), words, next: 0 }
}

pub struct Blocks<W> {
    words: W,
    ahead: Option<(usize, Word)>,
    next: u64,
}

impl<W: Iterator<Item = (usize, Word)>> Iterator for Blocks<W> {
    type Item = (u32, Block);

    #[inline]
    fn next(&mut self) -> Option<(u32, Block)> {
        let mut block = Block { number: 0, mask: 0 };
        while let Some((word, bits)) = self.ahead {
            let start = (word * BITS) as u64;
            if block.mask != 0 && start / BLOCK != block.number {
                break;
            }
            block = Block { number: start / BLOCK, mask: block.mask | (bits as u64) << (start % BLOCK) };
            self.ahead = self.words.next();
        }
        (block.mask != 0).then(|| ((block.number - core::mem::replace(&mut self.next, block.number + 1)) as u32, block))
    }
}

impl Block {
    /// The block that a save gives as a gap and a mask. `next` is the number after that of the last one.
    #[inline]
    pub fn after(next: &mut u64, gap: u32, mask: u64) -> Self {
        // Any such block is out of range, and the limit keeps its indices from overflowing.
        let number = (*next + u64::from(gap)).min(u32::MAX.into());
        *next = number + 1;
        Self { number, mask }
    }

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
