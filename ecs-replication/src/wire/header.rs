//! What stands around a packet's sections: the header and the checksum.

use alloc::string::String;
use alloc::vec::Vec;

use xxhash_rust::xxh64::xxh64;

use super::{Moment, Reader, write_varint};
use crate::error::{Error, damaged};

/// The first byte is the version, above two flags.
const VERSION: u8 = 1;
const FLAG_BITS: u32 = 2;
const DELTA: u8 = 1;
const ROUND: u8 = 2;

/// A protocol as it is sent.
pub struct Manifest {
    /// An item to a line.
    text: String,
    /// What a delta has room for. It builds on a whole state, whose text was compared.
    digest: [u8; 2],
}

impl Manifest {
    pub fn new(text: String) -> Self {
        Self { digest: (xxh64(text.as_bytes(), 0) as u16).to_le_bytes(), text }
    }

    fn mismatch(&self, server: Option<&[u8]>) -> Error {
        Error::Protocol { server: server.map(|text| String::from_utf8_lossy(text).into()), client: self.text.clone() }
    }
}

pub struct Header {
    pub connection: u16,
    pub moment: Moment,
    /// The tick since which the packet holds the changes, or `None` if it holds a whole state.
    pub baseline: Option<u64>,
}

impl Header {
    pub fn write(&self, manifest: &Manifest, out: &mut Vec<u8>) {
        let Moment { tick, round } = self.moment;
        let flags = if self.baseline.is_some() { DELTA } else { 0 } | if round > 0 { ROUND } else { 0 };
        out.push(VERSION << FLAG_BITS | flags);
        out.extend(self.connection.to_le_bytes());
        write_varint(out, tick);
        if round > 0 {
            write_varint(out, round);
        }
        if let Some(baseline) = self.baseline {
            write_varint(out, tick - baseline);
            out.extend(manifest.digest);
        } else {
            write_varint(out, manifest.text.len() as u64);
            out.extend(manifest.text.as_bytes());
        }
    }

    /// Checks a packet's checksum, version and protocol. The reader is at its first section.
    pub fn open<'a>(packet: &'a [u8], manifest: &Manifest) -> Result<(Self, Reader<'a>), Error> {
        let mut reader = match packet.split_last_chunk() {
            Some((body, sum)) if *sum == checksum(body) => Reader::new(body),
            _ => return damaged("its checksum is wrong"),
        };
        let [first] = reader.array()?;
        if first >> FLAG_BITS != VERSION {
            return Err(Error::Version { found: first >> FLAG_BITS });
        }
        let connection = u16::from_le_bytes(reader.array()?);
        let tick = reader.varint()?;
        let round = if first & ROUND != 0 { reader.varint()? } else { 0 };
        let baseline = if first & DELTA != 0 {
            let Some(baseline) = tick.checked_sub(reader.varint()?) else {
                return damaged("its baseline is before the first tick");
            };
            if reader.array()? != manifest.digest {
                return Err(manifest.mismatch(None));
            }
            Some(baseline)
        } else {
            let len = reader.varint()?;
            let text = reader.take(usize::try_from(len).unwrap_or(usize::MAX))?;
            if text != manifest.text.as_bytes() {
                return Err(manifest.mismatch(Some(text)));
            }
            None
        };
        Ok((Self { connection, moment: Moment { tick, round }, baseline }, reader))
    }
}

/// Ends a packet.
pub fn seal(out: &mut Vec<u8>) {
    out.extend(checksum(out));
}

fn checksum(body: &[u8]) -> [u8; 4] {
    (xxh64(body, 0) as u32).to_le_bytes()
}
