/// A resource. It is vacant only in a registry that is being filled by a copy.
///
/// Unlike an `Option`, it is all zeros when its value is, which lets a `static` registry stay out of flash.
#[repr(u8)]
pub enum Slot<T> {
    /// A slot with a value.
    Full(T) = 0,
    /// A slot with none.
    Vacant,
}

impl<T> Slot<T> {
    #[inline(always)]
    pub(crate) fn get(&self) -> &T {
        if let Self::Full(value) = self { value } else { unfilled() }
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self) -> &mut T {
        if let Self::Full(value) = self { value } else { unfilled() }
    }

    /// Takes a clone of `source`, reusing what the old value has allocated.
    pub(crate) fn copy_from(&mut self, source: &Self)
    where
        T: Clone,
    {
        match self {
            Self::Full(value) => value.clone_from(source.get()),
            Self::Vacant => *self = Self::Full(source.get().clone()),
        }
    }
}

#[cold]
fn unfilled() -> ! {
    panic!("a resource was read before it had a value")
}
