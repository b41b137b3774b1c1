//! Lists whose room follows their length, and that allocate nothing once warm.

use alloc::vec::Vec;
use core::mem;

/// No list has less room than this.
const LEAST: usize = 4;

/// Empty buffers that no list is using, by the power of two that is their room.
///
/// A list that kept its buffer would keep the room of the longest that was ever in its place, and in time every place
/// would have that much.
pub struct Spares<T>(Vec<Vec<Vec<T>>>);

/// What a copy of a list takes, with the allocator's header.
#[cfg(feature = "serde")]
pub fn list_bytes<T>(list: &[T]) -> usize {
    list.len().next_power_of_two().max(LEAST) * size_of::<T>() + 16
}

impl<T: Copy> Spares<T> {
    pub const NONE: Self = Self(Vec::new());

    /// Gives a list room for `len` items, which is at least what it holds, and not much more.
    #[inline]
    pub fn fit(&mut self, list: &mut Vec<T>, len: usize) {
        if len > list.capacity() || list.capacity() > LEAST.max(len * 4) {
            self.exchange(list, len.next_power_of_two().max(LEAST));
        }
    }

    /// Makes a list hold just these items.
    pub fn fill(&mut self, list: &mut Vec<T>, items: &[T]) {
        list.clear();
        self.fit(list, items.len());
        list.extend_from_slice(items);
    }

    #[cold]
    fn exchange(&mut self, list: &mut Vec<T>, room: usize) {
        let mut buffer = self.with_room(room).pop().unwrap_or_else(|| Vec::with_capacity(room));
        buffer.append(list);
        let old = mem::replace(list, buffer);
        if old.capacity() != 0 {
            self.with_room(old.capacity()).push(old);
        }
    }

    fn with_room(&mut self, room: usize) -> &mut Vec<Vec<T>> {
        let power = room.ilog2() as usize;
        self.0.resize_with(self.0.len().max(power + 1), Vec::new);
        &mut self.0[power]
    }
}

impl<T: Copy> Default for Spares<T> {
    fn default() -> Self {
        Self::NONE
    }
}
