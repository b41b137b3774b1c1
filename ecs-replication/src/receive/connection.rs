use alloc::borrow::ToOwned;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::error::Error;
use crate::wire::{Basis, Connections, Header, InputReport, Stamp};

/// How many of the connections that it has left a client remembers. An older one's packets are long gone.
const REMEMBERED: usize = 64;

/// Which packets are for this client.
#[derive(Default)]
pub struct Connection {
    /// The last packet applied, and what it said of the inputs.
    pub held: Option<Stamp>,
    pub inputs: InputReport,
    /// The publisher of the last whole state, and the earlier connections that were open then, which are other clients'.
    others: (u32, Vec<u8>),
    /// The last packet of each connection that it has left, latest first.
    left: VecDeque<Stamp>,
}

pub enum Verdict {
    Wanted,
    /// It is no newer than this packet, or of a connection that ended with it.
    Stale(Stamp),
}

impl Connection {
    pub fn judge(&self, stamp: Stamp) -> Result<Verdict, Error> {
        // What the client last applied from this publisher.
        let Some(&last) = self.held.iter().chain(&self.left).find(|own| own.publisher == stamp.publisher) else {
            return if self.held.is_some() { Err(Error::Foreign) } else { Ok(Verdict::Wanted) };
        };
        let is_left = self.left.iter().any(|left| left.shares_connection(stamp));
        let is_later = (stamp.connection, stamp.moment) > (last.connection, last.moment);
        let is_anothers = self.others.0 == stamp.publisher && Connections(&self.others.1).contains(stamp.connection);
        match self.held {
            held if is_left || !is_later && !is_anothers => Ok(Verdict::Stale(held.unwrap_or(last))),
            Some(held) if is_anothers || held.publisher != stamp.publisher => Err(Error::Foreign),
            _ => Ok(Verdict::Wanted),
        }
    }

    /// Whether a wanted packet follows on the one that is held. A later connection takes over once this one is closed.
    pub fn check(&self, header: &Header<'_>) -> Result<(), Error> {
        match (header.basis, self.held) {
            (Basis::Whole(_), None) => Ok(()),
            (Basis::Whole(open), Some(held)) if !open.contains(held.connection) => Ok(()),
            (Basis::Delta(tick), None) => Err(Error::UnknownBaseline { tick }),
            (Basis::Delta(tick), Some(held)) if held.shares_connection(header.stamp) => {
                if held.moment.tick >= tick {
                    Ok(())
                } else {
                    Err(Error::UnknownBaseline { tick })
                }
            }
            _ => Err(Error::Foreign),
        }
    }

    pub fn commit(&mut self, header: &Header<'_>) {
        (self.held, self.inputs) = (Some(header.stamp), header.inputs);
        if let Basis::Whole(Connections(open)) = header.basis {
            self.others.0 = header.stamp.publisher;
            open.clone_into(&mut self.others.1);
        }
    }

    pub fn leave(&mut self) {
        if let Some(held) = self.held.take() {
            self.left.truncate(REMEMBERED - 1);
            self.left.push_front(held);
        }
    }
}
