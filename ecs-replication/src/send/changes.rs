use alloc::boxed::Box;

use crate::bits::BITS;

/// When each slot of a word last changed.
pub struct Changes {
    /// The latest tick in which any did, and which.
    latest: u64,
    in_latest: u64,
    /// The tick with a change before that one.
    previous: u64,
    ticks: Box<[u64; BITS]>,
}

impl Changes {
    pub fn new() -> Self {
        Self { latest: 0, in_latest: 0, previous: 0, ticks: Box::new([0; BITS]) }
    }

    #[inline]
    pub fn mark(&mut self, place: usize, tick: u64) {
        if self.latest != tick {
            (self.previous, self.latest, self.in_latest) = (self.latest, tick, 0);
        }
        self.in_latest |= 1 << place;
        self.ticks[place] = tick;
    }

    /// The slots that changed after `baseline`.
    #[inline]
    pub fn since(&self, baseline: u64) -> u64 {
        if self.latest <= baseline {
            0
        } else if self.previous <= baseline {
            self.in_latest
        } else {
            self.ticks.iter().rev().fold(0, |mask, &tick| mask << 1 | u64::from(tick > baseline))
        }
    }
}
