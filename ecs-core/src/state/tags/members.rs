//! The entities that have one tag.

use alloc::vec::Vec;

use super::spares::Spares;
use crate::base::mask::{BITS, MaskWord, bit, ones};

/// A mask that stores only the words in use, so that its size follows its members and not the capacity.
#[derive(Default)]
pub struct Members {
    /// In ascending word. Empty ones stay until they are half of all, so that a removal rarely shifts the rest.
    blocks: Vec<MaskWord>,
    empty_blocks: usize,
}

impl Members {
    pub const EMPTY: &Self = &Self { blocks: Vec::new(), empty_blocks: 0 };

    #[inline]
    pub fn blocks(&self) -> &[MaskWord] {
        &self.blocks
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().flat_map(|block| ones(block.word, block.bits))
    }

    #[inline]
    fn position(&self, index: usize) -> Result<usize, usize> {
        self.blocks.binary_search_by_key(&(index / BITS), |block| block.word)
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.position(index).is_ok_and(|at| self.blocks[at].bits & bit(index) != 0)
    }

    pub fn insert(&mut self, index: usize, spares: &mut Spares<MaskWord>) {
        match self.position(index) {
            Ok(at) => {
                self.empty_blocks -= usize::from(self.blocks[at].bits == 0);
                self.blocks[at].bits |= bit(index);
            }
            Err(at) => {
                let len = self.blocks.len() + 1;
                spares.fit(&mut self.blocks, len);
                self.blocks.insert(at, MaskWord { word: index / BITS, bits: bit(index) });
            }
        }
    }

    /// Removes an index that is a member.
    pub fn remove(&mut self, index: usize, spares: &mut Spares<MaskWord>) {
        let Ok(at) = self.position(index) else { return };
        self.blocks[at].bits &= !bit(index);
        self.empty_blocks += usize::from(self.blocks[at].bits == 0);
        if self.empty_blocks * 2 > self.blocks.len() {
            self.blocks.retain(|block| block.bits != 0);
            self.empty_blocks = 0;
            let len = self.blocks.len();
            spares.fit(&mut self.blocks, len);
        }
    }

    pub fn copy_from(&mut self, source: &Self, spares: &mut Spares<MaskWord>) {
        spares.fill(&mut self.blocks, &source.blocks);
        self.empty_blocks = source.empty_blocks;
    }
}
