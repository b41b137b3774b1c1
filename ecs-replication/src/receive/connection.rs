use alloc::borrow::ToOwned;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::error::Error;
use crate::wire::{Basis, Connections, Header, InputReport, Stamp};

/// How many of the publishers that it has left a client remembers. An older one's packets are long gone.
const REMEMBERED: usize = 64;

/// Which packets are for this client.
#[derive(Default)]
pub struct Connection {
    /// The last packet applied, and what it said of the inputs.
    pub held: Option<Stamp>,
    pub inputs: InputReport,
    /// The earlier connections that were open beside it, which are other clients'.
    others: Vec<u8>,
    /// The last packet from each publisher that it has left, latest first.
    left: VecDeque<Stamp>,
}

pub enum Verdict {
    Wanted,
    /// It is no newer than this packet, or of a connection that ended with it.
    Stale(Stamp),
}

impl Connection {
    pub fn judge(&self, stamp: Stamp) -> Result<Verdict, Error> {
        let left = self.left.iter().copied().find(|left| left.publisher == stamp.publisher);
        match self.held {
            Some(held) if held.publisher == stamp.publisher => {
                if (stamp.connection, stamp.moment) > (held.connection, held.moment) {
                    return Ok(Verdict::Wanted);
                }
                let was_ours = [Some(held), left].iter().flatten().any(|ours| ours.connection == stamp.connection);
                if !was_ours && Connections(&self.others).contains(stamp.connection) {
                    return Err(Error::Foreign);
                }
                Ok(Verdict::Stale(held))
            }
            held => match left.filter(|left| stamp.connection <= left.connection) {
                Some(left) => Ok(Verdict::Stale(held.unwrap_or(left))),
                None if held.is_some() => Err(Error::Foreign),
                None => Ok(Verdict::Wanted),
            },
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
            open.clone_into(&mut self.others);
        }
    }

    pub fn leave(&mut self) {
        if let Some(held) = self.held.take() {
            self.left.retain(|left| left.publisher != held.publisher);
            self.left.truncate(REMEMBERED - 1);
            self.left.push_front(held);
        }
    }
}
