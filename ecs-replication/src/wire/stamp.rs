//! What every packet and datagram starts with, and the checksum that ends it.

use alloc::vec::Vec;

use xxhash_rust::xxh64::xxh64;

use super::{Reader, write_varint};
use crate::error::{Error, damaged};

/// The first byte is the version, above the kind.
const VERSION: u8 = 2;
const KIND_BITS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Whole,
    Delta,
    Piece,
    Inputs,
}

/// A packet's place among those of its connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    /// How many times the server had recorded.
    pub tick: u64,
    /// How many packets the client had been given in that tick. They may differ in what is visible.
    pub round: u64,
}

/// Names one packet.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamp {
    pub publisher: u32,
    /// How many clients connected to the publisher before this one.
    pub connection: u64,
    pub moment: Moment,
}

impl Stamp {
    pub fn shares_connection(self, other: Self) -> bool {
        (self.publisher, self.connection) == (other.publisher, other.connection)
    }

    pub fn write(self, kind: Kind, out: &mut Vec<u8>) {
        let Moment { tick, round } = self.moment;
        out.push(VERSION << KIND_BITS | kind as u8);
        out.extend(self.publisher.to_le_bytes());
        write_varint(out, self.connection);
        write_varint(out, tick << 1 | u64::from(round > 0));
        if round > 0 {
            write_varint(out, round);
        }
    }

    /// Checks the checksum and the version. The reader is at what follows the stamp.
    pub fn open(bytes: &[u8]) -> Result<(Kind, Self, Reader<'_>), Error> {
        let mut reader = match bytes.split_last_chunk() {
            Some((body, sum)) if *sum == checksum(body) => Reader::new(body),
            _ => return damaged("its checksum is wrong"),
        };
        let [first] = reader.array()?;
        if first >> KIND_BITS != VERSION {
            return Err(Error::Version { found: first >> KIND_BITS });
        }
        let kind = [Kind::Whole, Kind::Delta, Kind::Piece, Kind::Inputs][usize::from(first) % (1 << KIND_BITS)];
        let (publisher, connection, tick) = (u32::from_le_bytes(reader.array()?), reader.varint()?, reader.varint()?);
        let round = if tick & 1 != 0 { reader.varint()? } else { 0 };
        Ok((kind, Self { publisher, connection, moment: Moment { tick: tick >> 1, round } }, reader))
    }
}

/// Ends the packet or datagram that begins at `start`.
pub fn seal(out: &mut Vec<u8>, start: usize) {
    out.extend(checksum(&out[start..]));
}

fn checksum(body: &[u8]) -> [u8; 4] {
    (xxh64(body, 0) as u32).to_le_bytes()
}
