//! The server's side: a record of each listed item, and of what each client was shown.
//!
//! The record holds only the latest tick, and when each value last changed. A packet has whatever changed after the
//! tick that its client acknowledged, so it also suits every later tick that the client may hold by then, and no
//! packet is remembered.

mod changes;
mod client;
mod column;
mod links;
mod listed;
mod page;
mod sources;

use alloc::vec::Vec;

pub use client::Client;
pub use links::LinkSource;
pub use listed::Listed;
pub use sources::{ComponentSource, DisabledSource, ResourceSource};

use crate::bits::split;
use crate::error::Error;
use crate::wire::Encoder;

/// The record of one listed item.
pub trait Source<R>: Send {
    /// Brings the record up to `tick`.
    fn record(&mut self, world: &R, tick: u64);

    /// Enlists the entities that are sent on its account.
    fn enlist(&self, _listed: &mut Listed) {}

    /// Writes its sections, as the item of number `item`.
    fn write(&mut self, item: usize, audience: &Audience, out: &mut Output) -> Result<(), Error>;
}

/// What one packet has to cover.
#[derive(Default)]
pub struct Audience {
    /// The tick that the client has acknowledged, or zero, which is before every change.
    pub baseline: u64,
    pub words: Vec<Sight>,
}

impl Audience {
    #[inline]
    pub fn sees(&self, slot: u32) -> bool {
        let (word, place) = split(slot);
        self.words[word].visible >> place & 1 != 0
    }

    #[inline]
    pub fn is_unsettled(&self, slot: u32) -> bool {
        let (word, place) = split(slot);
        self.words[word].unsettled >> place & 1 != 0
    }
}

/// The packet that is being written.
pub struct Output {
    pub bytes: Vec<u8>,
    pub encoder: Encoder,
}

/// One word of slots, as a client sees it.
#[derive(Clone, Copy)]
pub struct Sight {
    pub visible: u64,
    /// The slots of which the client may hold anything or nothing, as they changed hands or visibility since its
    /// baseline. They are sent whole, or as gone.
    pub unsettled: u64,
}
