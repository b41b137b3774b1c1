//! Where a registry keeps its arrays: on the heap, or inside the struct.

mod blank;
mod buffer;
mod layout;

pub(crate) use blank::blank_struct;
pub use blank::{AtomicUsize, Blank, Zeroed, is_zeroable, zeroed};
use buffer::Array;
#[cfg(feature = "alloc")]
use buffer::heap::{Allocation, Growing};
pub use buffer::{Buffer, Store};
pub use layout::{Layout, PAGE, Shape, banded_slots, kinds_for, pages_for, words_for};

/// The choice behind `memory:` in a declaration.
pub trait Memory: 'static {
    /// Whether the registry may allocate.
    const ALLOCATES: bool;
    /// Room for exactly `N` values.
    type Buffer<T: 'static, const N: usize>: Buffer<T>;
    /// Room for `N` values, which grows past that if this memory allocates.
    type Open<T: 'static, const N: usize>: Store<T>;
}

/// `memory: Heap`, the default: each column is allocated once and left untouched until it is used.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug)]
pub struct Heap;

#[cfg(feature = "alloc")]
impl Memory for Heap {
    const ALLOCATES: bool = true;
    type Buffer<T: 'static, const N: usize> = Allocation<T, N>;
    type Open<T: 'static, const N: usize> = Growing<T, N>;
}

/// `memory: Inline`: everything lives in the registry's struct, so it needs no allocator and `new` is a `const fn`.
#[derive(Clone, Copy, Debug)]
pub struct Inline;

impl Memory for Inline {
    const ALLOCATES: bool = false;
    type Buffer<T: 'static, const N: usize> = Array<T, N>;
    type Open<T: 'static, const N: usize> = Array<T, N>;
}

/// What an array is for.
pub struct Owner {
    /// The registry's name.
    pub registry: &'static str,
    /// A component or an event, unless the array is the registry's own.
    pub item: Option<&'static str>,
}

#[cfg(feature = "alloc")]
impl Owner {
    /// Panics, as the allocator has no room for `count` values of `size` bytes.
    #[cold]
    fn refuse(&self, size: usize, count: usize) -> ! {
        let (registry, bytes) = (self.registry, size as u128 * count as u128);
        match self.item {
            Some(item) => panic!(
                "`{registry}` cannot reserve {bytes} bytes for `{item}`; lower the `capacity` or the size given, or \
                 for a large component use `Sparse<N>`, `Packed<N>` or `Unordered`"
            ),
            None => panic!("`{registry}` cannot reserve {bytes} bytes of its own; lower its `capacity` or `commands`"),
        }
    }
}
