//! The erasure code. Its crate needs atomic compare-and-swap, so a target without that has no datagrams.

use alloc::vec::Vec;

#[cfg(target_has_atomic = "ptr")]
use reed_solomon_simd::{Error, ReedSolomonDecoder, ReedSolomonEncoder, engine::tables};

use super::partial::Partial;
use super::recycle;
use crate::wire::Cut;

/// Makes spare pieces, and packets from them. Its tables are built when it is first used.
#[derive(Default)]
pub struct Coder {
    #[cfg(target_has_atomic = "ptr")]
    encoder: Option<ReedSolomonEncoder>,
    #[cfg(target_has_atomic = "ptr")]
    decoder: Option<ReedSolomonDecoder>,
}

#[cfg(target_has_atomic = "ptr")]
impl Coder {
    /// Pads the packet in `pieces`, and appends its spare pieces.
    pub(super) fn add_spares(&mut self, cut: Cut, pieces: &mut Vec<u8>) -> Result<(), Error> {
        let Cut { size, blocks, per_block, .. } = cut;
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            none => none.insert(ReedSolomonEncoder::new(per_block, per_block, size)?),
        };
        encoder.reset(per_block, per_block, size)?;
        pieces.resize(2 * cut.originals() * size, 0);
        let (originals, spares) = pieces.split_at_mut(cut.originals() * size);
        for block in 0..blocks {
            for piece in originals.chunks(size).skip(block).step_by(blocks) {
                encoder.add_original_shard(piece)?;
            }
            let spares = spares.chunks_mut(size).skip(block).step_by(blocks);
            spares.zip(encoder.encode()?.recovery_iter()).for_each(|(spare, made)| spare.copy_from_slice(made));
        }
        Ok(())
    }

    pub(super) fn rebuild(&mut self, partial: &Partial, packet: &mut Vec<u8>) -> Result<(), Error> {
        let (Cut { len, size, blocks, per_block }, originals) = (partial.cut, partial.cut.originals());
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => {
                // Or the first loss would allocate this table.
                tables::get_log_walsh();
                none.insert(ReedSolomonDecoder::new(per_block, per_block, size)?)
            }
        };
        decoder.reset(per_block, per_block, size)?;
        recycle(packet, len);
        packet.resize(originals * size, 0);
        for block in 0..blocks {
            for (shard, index) in (block..originals).step_by(blocks).enumerate() {
                if let Some(piece) = partial.piece(index) {
                    packet[index * size..][..size].copy_from_slice(piece);
                    decoder.add_original_shard(shard, piece)?;
                }
                if let Some(spare) = partial.piece(originals + index) {
                    decoder.add_recovery_shard(shard, spare)?;
                }
            }
            for (shard, piece) in decoder.decode()?.restored_original_iter() {
                packet[(shard * blocks + block) * size..][..size].copy_from_slice(piece);
            }
        }
        packet.truncate(len);
        Ok(())
    }
}
