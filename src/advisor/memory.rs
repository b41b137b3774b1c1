//! The memory that a strategy would take.

use ecs_core::tools::{Spread, Variety, slots, words_for};

use crate::StrategyName;

/// The least memory that the operating system hands out.
pub const PAGE: usize = 4096;

/// What decides the memory of one component, whatever its strategy.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: usize,
    pub align: usize,
    pub capacity: usize,
    pub inline: bool,
    pub by_kind: bool,
    pub peak: usize,
    /// One past the highest index that had a value.
    pub reach: usize,
    /// Where the values lie now, and how many they are.
    pub spread: Spread,
    pub count: usize,
}

impl Extent {
    /// What `stats()` would report, leaving out the record of a `Tracked` component.
    pub fn reserved(&self, strategy: StrategyName) -> usize {
        let array = |size: usize| self.capacity.saturating_mul(size);
        self.bytes(strategy.kind, self.capacity, array, slots(strategy, self.capacity))
    }

    /// The part of that which was needed. On the heap, the rest is never written and costs only address space.
    pub fn used(&self, strategy: StrategyName) -> usize {
        if self.inline {
            return self.reserved(strategy);
        }
        self.bytes(strategy.kind, self.reach, |size| self.written(size), self.peak)
    }

    /// The bytes that the peak would write of an array indexed by entity. Under `ByKind` a component's values keep to
    /// the pages of the kinds that have it, which are taken to have grown with their number.
    fn written(&self, size: usize) -> usize {
        let whole = self.reach.saturating_mul(size);
        if !self.by_kind || self.count == 0 {
            return whole;
        }
        let now = self.spread.indices.saturating_mul(size).saturating_add(self.spread.runs * PAGE);
        whole.min((now as f64 * self.peak as f64 / self.count as f64) as usize)
    }

    /// The record of a `Tracked` component that was needed, out of the `reserved` bytes that it has.
    pub fn used_of_record(&self, reserved: usize) -> usize {
        if self.inline { reserved } else { (reserved as u128 * self.reach as u128 / self.capacity as u128) as usize }
    }

    /// It saturates, since a strategy that was not declared need not fit the address space.
    fn bytes(&self, kind: Variety, indices: usize, array: impl Fn(usize) -> usize, rows: usize) -> usize {
        let summary = if self.by_kind { words_for(words_for(indices)) } else { 0 };
        let mask = (words_for(indices) + summary) * size_of::<usize>();
        let rows = rows.saturating_mul(self.size + size_of::<u32>());
        match kind {
            Variety::Dense | Variety::Empty | Variety::Split => array(self.size).saturating_add(mask),
            Variety::Sparse => rows,
            Variety::Packed => array(size_of::<u32>()).saturating_add(rows).saturating_add(mask),
            Variety::Unordered => self.table().saturating_add(mask),
        }
    }

    /// An estimate: a hash table has a power of two of buckets, at most seven eighths full, each with a control byte.
    fn table(&self) -> usize {
        let entry = (self.size + size_of::<u32>()).next_multiple_of(self.align.max(align_of::<u32>()));
        match self.peak {
            0 => 0,
            peak => (peak + peak.div_ceil(7)).next_power_of_two().max(4).saturating_mul(entry + 1),
        }
    }
}
