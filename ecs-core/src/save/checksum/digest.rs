use xxhash_rust::xxh64::xxh64;

const BLOCK: usize = 256;

/// Hashes bytes a block at a time, each seeded by the last. Most writes are a few bytes, for which this is several
/// times as fast as a streaming hasher.
pub struct Digest {
    hash: u64,
    len: usize,
    block: [u8; BLOCK],
}

impl Digest {
    #[inline]
    pub fn new() -> Self {
        Self { hash: 0, len: 0, block: [0; BLOCK] }
    }

    /// The hash depends on the bytes alone, not on how they are split into writes.
    #[inline(always)]
    pub fn write(&mut self, bytes: &[u8]) {
        match self.block.get_mut(self.len..self.len + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.len += bytes.len();
            }
            None => self.spill(bytes),
        }
    }

    #[inline(never)]
    fn spill(&mut self, mut bytes: &[u8]) {
        while let Some((fitting, rest)) = bytes.split_at_checked(BLOCK - self.len).filter(|split| !split.1.is_empty()) {
            self.block[self.len..].copy_from_slice(fitting);
            (self.hash, self.len, bytes) = (xxh64(&self.block, self.hash), 0, rest);
        }
        self.block[..bytes.len()].copy_from_slice(bytes);
        self.len = bytes.len();
    }

    #[inline]
    pub fn finish(&self) -> u64 {
        xxh64(&self.block[..self.len], self.hash)
    }
}
