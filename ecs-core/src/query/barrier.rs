//! Keeps masked stores out of a vectorised loop.
//!
//! Lending turns a conditional store into a load, a blend and a plain store. LLVM's x86 back end turns those three back
//! into a masked store, which on AMD processors takes several times as long. It does not if a local comes to life between
//! the load and the store. So one does, and its address is compared after the loop, or it would be optimised away.
//!
//! This costs no instruction in the loop. If it stops working, the benchmark's row `kernel-store` shows it.

use core::hint::black_box;
use core::mem::MaybeUninit;
use core::ptr;

/// The address of that local.
#[derive(Clone, Copy)]
pub struct Barrier(*const u8);

impl Barrier {
    pub const NEW: Self = Self(ptr::null());

    /// Runs `store` within the life of the local.
    #[inline(always)]
    pub fn before(&mut self, store: impl FnOnce()) {
        let mut local = MaybeUninit::uninit();
        self.0 = local.as_mut_ptr();
        store();
    }

    /// Call it after the loop. A comparison lets no pointer escape, so the optimiser still knows what the stores change.
    #[inline(always)]
    pub fn keep(self) {
        if cfg!(target_arch = "x86_64") {
            black_box(self.0 < black_box(ptr::null()));
        }
    }
}
