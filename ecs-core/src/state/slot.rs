use core::mem::MaybeUninit;

/// A resource. It is vacant only in a registry that is being filled by a copy.
///
/// Unlike an `Option`, it is all zeros when its value is, which lets a `static` registry stay out of flash.
pub struct Slot<T> {
    vacant: bool,
    value: MaybeUninit<T>,
}

impl<T> Slot<T> {
    /// A slot with a value.
    pub const fn new(value: T) -> Self {
        Self { vacant: false, value: MaybeUninit::new(value) }
    }

    /// A slot with none.
    pub const fn vacant() -> Self {
        Self { vacant: true, value: MaybeUninit::uninit() }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> &T {
        assert!(!self.vacant, "a resource was read before it had a value");
        // SAFETY: a slot that is not vacant is initialised.
        unsafe { self.value.assume_init_ref() }
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self) -> &mut T {
        assert!(!self.vacant, "a resource was read before it had a value");
        // SAFETY: a slot that is not vacant is initialised.
        unsafe { self.value.assume_init_mut() }
    }

    /// Takes a clone of `source`, reusing what the old value has allocated.
    pub(crate) fn copy_from(&mut self, source: &Self)
    where
        T: Clone,
    {
        if self.vacant { *self = Self::new(source.get().clone()) } else { self.get_mut().clone_from(source.get()) }
    }
}

impl<T> Drop for Slot<T> {
    fn drop(&mut self) {
        if !self.vacant {
            // SAFETY: a slot that is not vacant is initialised.
            unsafe { self.value.assume_init_drop() }
        }
    }
}
