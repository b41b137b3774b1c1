use alloc::vec::Vec;

use super::{KEPT, recycle};
use crate::wire::{Cut, Piece, Stamp};

/// The pieces of one packet that have arrived. Its memory follows them, and not what they claim.
#[derive(Default)]
pub struct Partial {
    pub stamp: Stamp,
    pub cut: Cut,
    /// In the order of arrival.
    bytes: Vec<u8>,
    /// The index of each piece and its place in that order, by ascending index.
    pieces: Vec<(u32, u32)>,
    /// How many more each block needs. It is empty until there are enough in all.
    lacking: Vec<u16>,
}

impl Partial {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn clear(&mut self) {
        recycle(&mut self.bytes, 0);
        recycle(&mut self.pieces, 0);
        self.lacking.clear();
    }

    /// Makes room for packets like one that has arrived, so that no pattern of loss allocates.
    pub fn expect(&mut self, cut: Cut) {
        if self.is_empty() && cut.len <= KEPT / 4 {
            self.bytes.reserve(cut.originals() * cut.size);
            self.pieces.reserve(cut.originals());
            self.lacking.reserve(cut.blocks);
        }
    }

    /// Returns whether the packet can now be rebuilt.
    pub fn add(&mut self, piece: &Piece<'_>) -> bool {
        (self.stamp, self.cut) = (piece.stamp, piece.cut);
        let Err(place) = self.pieces.binary_search_by_key(&(piece.index as u32), |entry| entry.0) else { return false };
        self.pieces.insert(place, (piece.index as u32, self.pieces.len() as u32));
        self.bytes.extend_from_slice(piece.bytes);

        let uncounted = if !self.lacking.is_empty() {
            &self.pieces[place..=place]
        } else if self.pieces.len() == self.cut.originals() {
            self.lacking.resize(self.cut.blocks, self.cut.per_block as u16);
            &self.pieces
        } else {
            return false;
        };
        for &(index, _) in uncounted {
            let lacking = &mut self.lacking[index as usize % self.cut.blocks];
            *lacking = lacking.saturating_sub(1);
        }
        self.lacking.iter().all(|&lacking| lacking == 0)
    }

    pub fn piece(&self, index: usize) -> Option<&[u8]> {
        let place = self.pieces.binary_search_by_key(&(index as u32), |entry| entry.0).ok()?;
        Some(&self.bytes[self.pieces[place].1 as usize * self.cut.size..][..self.cut.size])
    }
}
