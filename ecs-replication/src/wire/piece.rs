//! A packet that is too large for one datagram, as pieces.

use alloc::vec::Vec;

use super::{Kind, Reader, Stamp, seal, write_varint};
use crate::error::{Error, damaged};

/// The most bytes in a datagram. That crosses the internet unsplit, with room for a transport's own header.
pub const MAX_DATAGRAM: usize = 1200;

/// The most original pieces in a block, which bounds the memory that coding takes.
const MAX_BLOCK: usize = 256;
const MIN_PIECE: usize = 16;
/// With fewer, one spare piece would add half to the packet.
const MIN_PIECES: usize = 3;

/// How a packet is cut. Its `originals()` pieces are followed by as many spare ones, and piece `i` is in block
/// `i % blocks`. Any `per_block` pieces of a block give its originals.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cut {
    /// The bytes of the packet, and of each piece.
    pub len: usize,
    pub size: usize,
    pub blocks: usize,
    pub per_block: usize,
}

impl Cut {
    /// Into pieces of at most `room` bytes.
    pub fn to_fit(len: usize, room: usize) -> Self {
        // The code works on pairs of bytes.
        let pieces = len.div_ceil(room & !1).max(MIN_PIECES);
        Self::new(len, len.div_ceil(pieces).next_multiple_of(2))
    }

    fn new(len: usize, size: usize) -> Self {
        let pieces = len.div_ceil(size);
        let blocks = pieces.div_ceil(MAX_BLOCK);
        Self { len, size, blocks, per_block: pieces.div_ceil(blocks) }
    }

    pub fn originals(self) -> usize {
        self.blocks * self.per_block
    }
}

pub struct Piece<'a> {
    pub stamp: Stamp,
    pub cut: Cut,
    pub index: usize,
    pub bytes: &'a [u8],
}

impl<'a> Piece<'a> {
    /// The most that a datagram holds besides its piece: the stamp, two numbers and the checksum.
    pub const OVERHEAD: usize = 40;

    pub fn write(&self, out: &mut Vec<u8>) {
        let start = out.len();
        self.stamp.write(Kind::Piece, out);
        write_varint(out, self.cut.len as u64);
        write_varint(out, self.index as u64);
        out.extend_from_slice(self.bytes);
        seal(out, start);
    }

    pub fn read(stamp: Stamp, mut reader: Reader<'a>, limit: usize) -> Result<Self, Error> {
        let (len, index, bytes) = (reader.varint()?, reader.varint()?, reader.rest());
        if len > limit as u64 {
            return Err(Error::TooLarge { bytes: len, limit });
        }
        if len == 0 || !(MIN_PIECE..MAX_DATAGRAM).contains(&bytes.len()) || !bytes.len().is_multiple_of(2) {
            return damaged("a piece has an impossible size");
        }
        let cut = Cut::new(len as usize, bytes.len());
        if index >= 2 * cut.originals() as u64 {
            return damaged("a piece lies outside its packet");
        }
        Ok(Self { stamp, cut, index: index as usize, bytes })
    }
}
