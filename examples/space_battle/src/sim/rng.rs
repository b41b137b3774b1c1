//! Chance as a resource, so that a snapshot or a save rewinds it with everything else.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A SplitMix64 generator. Any seed will do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rng(pub u64);

impl Rng {
    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let fraction = (self.next() >> 40) as f32 / (1 << 24) as f32;
        low + (high - low) * fraction
    }

    /// A vector with each coordinate within `reach` of zero.
    pub fn jitter(&mut self, reach: f32) -> Vec2 {
        vec2(self.between(-reach, reach), self.between(-reach, reach))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}
