//! Where a registry keeps its arrays: on the heap, or inside the struct.

#[cfg(feature = "alloc")]
mod heap;
mod inline;
mod layout;
mod zeroed;

use core::mem::MaybeUninit;

#[cfg(feature = "alloc")]
pub use heap::Heap;
pub use inline::Inline;
pub use layout::{Layout, PAGE, Shape, grouped_slots, kinds_for, pages_for, words_for};
pub use zeroed::Integer;
pub use zeroed::Zeroed;

/// The choice behind `memory:` in a declaration.
pub trait Memory: 'static {
    /// Whether the registry may allocate.
    const ALLOCATES: bool;
    /// Room for exactly `N` values.
    type Buffer<T: 'static, const N: usize>: Buffer<T>;
    /// Room for `N` values, which grows past that if this memory allocates.
    type Open<T: 'static, const N: usize>: Store<T>;
}

/// A part of a registry that starts out empty.
///
/// # Safety
///
/// If `ZEROABLE`, all-zero bytes are a valid value, and an empty one.
pub unsafe trait Blank: Sized {
    /// Whether `zeroed` can build it, as the `const fn new` of an inline registry must.
    const ZEROABLE: bool;

    /// An empty value.
    fn blank() -> Self;
}

// SAFETY: it is zeroable when its fields are.
unsafe impl<A: Blank, B: Blank> Blank for (A, B) {
    const ZEROABLE: bool = A::ZEROABLE && B::ZEROABLE;

    fn blank() -> Self {
        (A::blank(), B::blank())
    }
}

// SAFETY: it is zeroable when its elements are.
unsafe impl<T: Blank, const N: usize> Blank for [T; N] {
    const ZEROABLE: bool = T::ZEROABLE;

    fn blank() -> Self {
        core::array::from_fn(|_| T::blank())
    }
}

// SAFETY: zero is `false`.
unsafe impl Blank for bool {
    const ZEROABLE: bool = true;

    fn blank() -> Self {
        false
    }
}

// SAFETY: a null pointer is `None`.
#[cfg(feature = "alloc")]
unsafe impl<T> Blank for Option<alloc::boxed::Box<T>> {
    const ZEROABLE: bool = true;

    fn blank() -> Self {
        None
    }
}

/// Defines a struct that is blank when each of its fields is.
macro_rules! blank_struct {
    (
        $(#[$attribute:meta])*
        pub struct $Name:ident$(<$($Param:ident: $Bound:path),*>)? {
            $($(#[doc = $doc:literal])* $vis:vis $field:ident: $Field:ty),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        pub struct $Name$(<$($Param: $Bound),*>)? {
            $($(#[doc = $doc])* $vis $field: $Field),*
        }

        // SAFETY: it is zeroable only if all of its fields are.
        unsafe impl$(<$($Param: $Bound),*>)? $crate::base::memory::Blank for $Name$(<$($Param),*>)? {
            const ZEROABLE: bool = $(<$Field as $crate::base::memory::Blank>::ZEROABLE)&&*;

            fn blank() -> Self {
                Self { $($field: $crate::base::memory::Blank::blank()),* }
            }
        }
    };
}
pub(crate) use blank_struct;

/// [`Blank::blank`] for constant contexts.
pub const fn zeroed<T: Blank>() -> T {
    assert!(T::ZEROABLE, "this part of the registry needs `memory: Heap`");
    // SAFETY: `Blank` promises that a `ZEROABLE` type is valid as zeros.
    unsafe { core::mem::zeroed() }
}

/// Uninitialised room for values. It never drops them.
///
/// # Safety
///
/// `slots` and `slots_mut` give the same slots, which keep their contents, and change in number only through `grow`.
pub unsafe trait Store<T>: Blank + 'static {
    /// The number of slots, unless it grows.
    const LIMIT: Option<usize>;

    /// Every slot.
    fn slots(&self) -> &[MaybeUninit<T>];

    /// Every slot.
    fn slots_mut(&mut self) -> &mut [MaybeUninit<T>];

    /// Grows to at least `needed` slots and at least twice its size, or returns false if it cannot grow.
    fn grow(&mut self, _needed: usize) -> bool {
        false
    }
}

/// A [`Store`] of a fixed size.
///
/// # Safety
///
/// `start` points at the `LEN` slots of the store, and `filled_with_zeros` is what it says.
pub unsafe trait Buffer<T>: Store<T> {
    /// The number of slots.
    const LEN: usize;

    /// A buffer whose bytes are all zero.
    fn filled_with_zeros() -> Self;

    /// The first slot, found without borrowing the others. It may be written if `this` may.
    ///
    /// # Safety
    ///
    /// `this` points at a live buffer.
    unsafe fn start(this: *const Self) -> *mut T;
}
