//! Keeps masked stores out of a vectorised loop.
//!
//! Lending turns a conditional store into a load, a blend and a plain store. LLVM's x86 back end turns those three back
//! into a masked store, which on AMD processors is about ten times as slow. It does so only if nothing but plain loads
//! comes between them, so the loop also has a masked load, of no lane, which costs next to nothing.

use core::hint::black_box;

use crate::base::mask::Spot;
use crate::declare::Declared;
use crate::query::Query;

/// The decoy of one loop.
pub struct Decoy {
    is_on: bool,
    /// No index is above this, which the optimiser does not know.
    never: i32,
    loaded: u32,
}

impl Decoy {
    #[inline(always)]
    pub fn new(is_wanted: bool) -> Self {
        let is_on = is_wanted && cfg!(target_arch = "x86_64");
        Self { is_on, never: if is_on { black_box(i32::MAX) } else { i32::MAX }, loaded: 0 }
    }

    /// Call it for each entity, before its values are written back.
    #[inline(always)]
    pub fn load<R: Declared, Q: Query<R>>(&mut self, state: &mut Q::State, spot: Spot) {
        if spot.offset as i32 > self.never {
            // A load of no lane is slow from memory that is not mapped, and one of this slot would be merged with the
            // real one. So it names the slot a vector on.
            // SAFETY: it is never reached, as no `i32` is above `i32::MAX`.
            self.loaded |= unsafe { Q::first_piece(state, Spot { offset: spot.offset + 8, ..spot }) };
        }
    }

    /// Makes the loads needed.
    #[inline(always)]
    pub fn finish(self) {
        if self.is_on {
            black_box(self.loaded);
        }
    }
}
