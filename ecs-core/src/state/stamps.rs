//! When each `#[tracked]` resource was last changed.

use super::Core;
use crate::declare::{Declared, Info, ResourceOf, count_tracked};
use crate::storage::tracking::ResourceStamp;

impl<R: Declared> Core<R> {
    /// The place of a resource's stamp, if it has one.
    const fn stamp_index(id: usize) -> Option<usize> {
        let items = R::DECLARATION.items;
        if items[id].tracked { Some(count_tracked(items.split_at(id).0)) } else { None }
    }

    /// Finds a stamp without borrowing the others. It goes with the resource, and may be written if `this` may.
    ///
    /// # Safety
    ///
    /// `this` points at a live core.
    #[inline(always)]
    pub(crate) unsafe fn raw_stamp<T: ResourceOf<R>>(this: *mut Self) -> Option<*mut ResourceStamp> {
        let index = const { Self::stamp_index(T::ID) }?;
        // SAFETY: `Declared` promises an array with a stamp for each tracked item.
        Some(unsafe { (&raw mut (*this).stamps).cast::<ResourceStamp>().add(index) })
    }

    /// A resource, marked as changed.
    #[inline(always)]
    pub(crate) fn resource_mut<T: ResourceOf<R>>(&mut self) -> &mut T {
        if let Some(index) = const { Self::stamp_index(T::ID) } {
            self.stamps.as_mut()[index].set(self.clock.now());
        }
        self.slot_mut::<T>().get_mut()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn resource_stamp(&self, id: usize) -> Option<u64> {
        Some(self.stamps.as_ref()[Self::stamp_index(id)?].get())
    }

    #[cfg(feature = "serde")]
    pub(crate) fn set_resource_stamp(&mut self, id: usize, tick: u64) {
        if let Some(index) = Self::stamp_index(id) {
            self.stamps.as_mut()[index].set(tick);
        }
    }

    /// Takes the stamps of a registry whose clock it has been given. A resource that stays keeps its own.
    pub(crate) fn copy_stamps(&mut self, source: &Self, transient_too: bool) {
        copy_stamps(
            self.stamps.as_mut(),
            source.stamps.as_ref(),
            R::DECLARATION.items,
            self.clock.now(),
            transient_too,
        );
    }
}

#[inline]
fn copy_stamps(stamps: &mut [ResourceStamp], sources: &[ResourceStamp], items: &[Info], now: u64, transient_too: bool) {
    for ((stamp, source), item) in stamps.iter_mut().zip(sources).zip(items.iter().filter(|item| item.tracked)) {
        stamp.set(if item.transient && !transient_too { stamp.get().min(now) } else { source.get() });
    }
}
