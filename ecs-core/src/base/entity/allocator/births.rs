//! Telling an entity from another that was given its handle after a restore.

use core::sync::atomic::Ordering::Relaxed;

use super::Allocator;
use crate::base::mask::BITS;
use crate::base::memory::{AtomicUsize, Layout, Zeroed, blank_struct};
use crate::base::serial::serial;

/// In which *era* each entity was born. An era is one registry's life from one copy into it to the next, so in it no
/// handle is issued twice. Only a registry with a transient component keeps `copied`, and a spawn writes none of it.
pub struct Births<L: Layout> {
    /// The generation and the era that each slot had in the last copy. Any other generation is of this era.
    copied: Zeroed<[u32; 2], L::Births>,
    /// Zero until something asks.
    era: AtomicUsize,
}

blank_struct!([L: Layout] Births<L> { copied, era });

impl<L: Layout> Births<L> {
    pub const BYTES: usize = Zeroed::<[u32; 2], L::Births>::BYTES;

    #[inline]
    fn era(&self) -> u32 {
        if self.era.load(Relaxed) == 0 {
            // Two threads may be copying it.
            #[cfg(target_has_atomic = "ptr")]
            let _ = self.era.compare_exchange(0, serial().get(), Relaxed, Relaxed);
            #[cfg(not(target_has_atomic = "ptr"))]
            self.era.store(serial().get(), Relaxed);
        }
        self.era.load(Relaxed) as u32
    }
}

/// The generation and the era of what is now in a slot.
#[inline]
fn birth(slot: i32, [generation, copied_era]: [u32; 2], era: u32) -> [u32; 2] {
    [slot as u32, if generation == slot as u32 { copied_era } else { era }]
}

impl<L: Layout> Allocator<L> {
    #[cfg(feature = "alloc")]
    pub fn era(&self) -> u32 {
        self.births.era()
    }

    /// Whether the entity that lives at `index` lives in `other` too. The registry has a transient component.
    #[inline]
    pub fn is_same_entity(&self, index: usize, other: &Self) -> bool {
        let of = |one: &Self| birth(one.slots[index], one.births.copied[index], one.births.era());
        of(self) == of(other)
    }

    /// Begins an era, before the slots of `source` are copied.
    pub(super) fn copy_births(&mut self, source: &Self) {
        if Births::<L>::BYTES != 0 {
            let (era, used) = (source.births.era(), (self.counts.last_used.max(source.counts.last_used) + 1) * BITS);
            let originals = source.slots.iter().zip(&*source.births.copied).take(used);
            for (own, (&slot, &copied)) in self.births.copied.iter_mut().zip(originals) {
                *own = birth(slot, copied, era);
            }
        }
        *self.births.era.get_mut() = 0;
    }
}
