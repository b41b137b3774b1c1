use xxhash_rust::xxh64::xxh64;

const BLOCK: usize = 256;

/// Hashes bytes a block at a time, each seeded by the last. Most writes are a few bytes, and unlike those of a
/// streaming hasher they compile to a check and a store.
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
        // Stored on both paths, so that the next write finds it in a register.
        let end = self.len + bytes.len();
        self.len = match self.block.get_mut(self.len..end) {
            Some(room) => {
                room.copy_from_slice(bytes);
                end
            }
            None => self.spill(bytes),
        };
    }

    /// Hashes each block that `bytes` overflow, and returns how many are left in the last.
    #[cold]
    #[inline(never)]
    fn spill(&mut self, mut bytes: &[u8]) -> usize {
        while let Some((fitting, rest)) = bytes.split_at_checked(BLOCK - self.len).filter(|split| !split.1.is_empty()) {
            self.block[self.len..].copy_from_slice(fitting);
            (self.hash, self.len, bytes) = (xxh64(&self.block, self.hash), 0, rest);
        }
        self.block[..bytes.len()].copy_from_slice(bytes);
        bytes.len()
    }

    #[inline]
    pub fn finish(&self) -> u64 {
        xxh64(&self.block[..self.len], self.hash)
    }
}
