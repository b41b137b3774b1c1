//! What starts out empty, and when all-zero bytes are that.

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};
#[cfg(any(target_has_atomic = "ptr", not(target_arch = "arm")))]
pub use core::sync::atomic::AtomicUsize;

#[cfg(all(not(target_has_atomic = "ptr"), target_arch = "arm"))]
pub use old_arm::AtomicUsize;

use super::{Buffer, Owner};

/// A part of a registry that starts out empty. For a struct, use `blank_struct!`.
///
/// # Safety
///
/// If `ZEROABLE`, all-zero bytes are a valid value, and an empty one.
pub unsafe trait Blank: Sized {
    /// Whether `zeroed` can build it, as the `const fn new` of an inline registry must.
    const ZEROABLE: bool;

    /// An empty value. If there is no memory for it, it panics and names its owner.
    fn blank_for(owner: &Owner) -> Self;
}

/// [`Blank::blank_for`] for constant contexts.
pub const fn zeroed<T: Blank>() -> T {
    assert!(T::ZEROABLE, "this part of the registry needs `memory: Heap`");
    // SAFETY: `Blank` promises that a `ZEROABLE` type is valid as zeros.
    unsafe { core::mem::zeroed() }
}

/// Makes a struct blank when each of its fields is: `blank_struct!([L: Layout] Mask<L> { words })`.
macro_rules! blank_struct {
    ($([$($generics:tt)*])? $Name:ident$(<$($Param:ident),*>)? { $($field:tt $(if $cfg:meta)?),* $(,)? }) => {
        #[allow(unsafe_code, reason = "the macro is safe to use")]
        // SAFETY: it is zeroable only if these fields are, and `blank_for` compiles only if it has no others.
        unsafe impl$(<$($generics)*>)? $crate::base::memory::Blank for $Name$(<$($Param),*>)? {
            const ZEROABLE: bool = {
                let all = true;
                $($(#[cfg($cfg)])? let all = all && $crate::base::memory::is_zeroable(|this: &Self| &this.$field);)*
                all
            };

            fn blank_for(_owner: &$crate::base::memory::Owner) -> Self {
                Self { $($(#[cfg($cfg)])? $field: $crate::base::memory::Blank::blank_for(_owner)),* }
            }
        }
    };
}
pub(crate) use blank_struct;

pub const fn is_zeroable<Struct, Field: Blank>(_field: fn(&Struct) -> &Field) -> bool {
    Field::ZEROABLE
}

macro_rules! zeros {
    ($($(#[$cfg:meta])? [$($T:ident)?] $Type:ty,)*) => {$(
        $(#[$cfg])?
        // SAFETY: zeros are 0, `false`, a null pointer as `None`, or no bytes at all.
        unsafe impl<$($T)?> Blank for $Type {
            const ZEROABLE: bool = true;

            fn blank_for(_: &Owner) -> Self {
                zeroed()
            }
        }
    )*};
}

zeros! {
    [] (), [] bool, [] u8, [] i32, [] u32, [] u64, [] usize, [] AtomicUsize, [T] PhantomData<T>,
    #[cfg(feature = "alloc")] [T] Option<alloc::boxed::Box<T>>,
}

// SAFETY: it is zeroable when its fields are.
unsafe impl<A: Blank, B: Blank> Blank for (A, B) {
    const ZEROABLE: bool = A::ZEROABLE && B::ZEROABLE;

    fn blank_for(owner: &Owner) -> Self {
        (A::blank_for(owner), B::blank_for(owner))
    }
}

// SAFETY: it is zeroable when its elements are.
unsafe impl<T: Blank, const N: usize> Blank for [T; N] {
    const ZEROABLE: bool = T::ZEROABLE;

    fn blank_for(owner: &Owner) -> Self {
        core::array::from_fn(|_| T::blank_for(owner))
    }
}

/// An array of integers that start as zero, and cost no memory on the heap until they are written.
pub struct Zeroed<T, B>(B, PhantomData<T>);

impl<T: Blank, B: Buffer<T>> Zeroed<T, B> {
    pub const BYTES: usize = B::LEN * size_of::<T>();

    /// The first integer, found without borrowing the others.
    ///
    /// # Safety
    ///
    /// `this` points at a live array.
    #[inline(always)]
    pub unsafe fn start(this: *const Self) -> *mut T {
        // SAFETY: the caller passes a live array, and the buffer is its field.
        unsafe { B::start(&raw const (*this).0) }
    }
}

// SAFETY: a zeroed buffer holds zeros, which are valid if `T` is zeroable.
unsafe impl<T: Blank, B: Buffer<T>> Blank for Zeroed<T, B> {
    const ZEROABLE: bool = B::ZEROABLE && T::ZEROABLE;

    fn blank_for(owner: &Owner) -> Self {
        const { assert!(T::ZEROABLE) };
        Self(B::filled_with_zeros(owner), PhantomData)
    }
}

impl<T: Blank, B: Buffer<T>> Deref for Zeroed<T, B> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: every slot started as a valid zero.
        unsafe { self.0.slots().assume_init_ref() }
    }
}

impl<T: Blank, B: Buffer<T>> DerefMut for Zeroed<T, B> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: every slot started as a valid zero.
        unsafe { self.0.slots_mut().assume_init_mut() }
    }
}

/// Before Armv6 `core` has no atomics, and no stable `cfg` tells those processors from a Cortex-M0. Both have the
/// relaxed loads and stores that this crate needs.
#[cfg(all(not(target_has_atomic = "ptr"), target_arch = "arm"))]
mod old_arm {
    use core::arch::asm;
    use core::cell::UnsafeCell;
    use core::sync::atomic::Ordering;

    #[derive(Default)]
    pub struct AtomicUsize(UnsafeCell<usize>);

    // SAFETY: shared access is by one aligned `ldr` or `str`, which is atomic, and which the compiler cannot split.
    unsafe impl Sync for AtomicUsize {}
    impl core::panic::RefUnwindSafe for AtomicUsize {}

    impl AtomicUsize {
        pub const fn new(value: usize) -> Self {
            Self(UnsafeCell::new(value))
        }

        pub fn get_mut(&mut self) -> &mut usize {
            self.0.get_mut()
        }

        pub fn load(&self, _relaxed: Ordering) -> usize {
            let value;
            // SAFETY: the address is that of this live, aligned word.
            unsafe {
                asm!("ldr {}, [{}]", lateout(reg) value, in(reg) self.0.get(), options(nostack, preserves_flags))
            };
            value
        }

        pub fn store(&self, value: usize, _relaxed: Ordering) {
            // SAFETY: the address is that of this live, aligned word, which is in a cell.
            unsafe { asm!("str {}, [{}]", in(reg) value, in(reg) self.0.get(), options(nostack, preserves_flags)) };
        }
    }
}
