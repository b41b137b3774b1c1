use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::Deref;

use super::RawStorage;
use crate::base::mask::{Spot, ones};

/// A value to read, under any strategy: a borrow of it, or a copy if it is split.
pub struct Held<'a, S: RawStorage> {
    whole: *const S::Value,
    copy: MaybeUninit<S::Room>,
    borrow: PhantomData<&'a ()>,
}

impl<S: RawStorage> Held<'_, S> {
    /// # Safety
    ///
    /// As for `RawStorage::value`, and nothing writes the value while the result lives.
    #[inline(always)]
    pub unsafe fn at(storage: &mut S, index: usize) -> Self {
        let mut held = Self { whole: core::ptr::null(), copy: MaybeUninit::uninit(), borrow: PhantomData };
        // SAFETY: the index is held, and the room of a split value is a value.
        unsafe {
            if const { S::SPLIT } {
                storage.load(Spot::of(index), held.copy.as_mut_ptr().cast());
            } else {
                held.whole = storage.value(index);
            }
        }
        held
    }

    /// The values of one word, in ascending index.
    ///
    /// # Safety
    ///
    /// As for `RawStorage::word`, and nothing writes a value while the result lives.
    #[inline]
    pub unsafe fn all_in(mut storage: S, word: usize) -> impl Iterator<Item = Self> {
        // SAFETY: the word is within the capacity. Its indices are held, and ascend.
        unsafe { ones(word, storage.word(word)).map(move |index| Self::at(&mut storage, index)) }
    }

    /// # Safety
    ///
    /// As for `RawStorage::find`, and nothing writes the value while the result lives.
    #[inline(always)]
    pub unsafe fn find(storage: &mut S, index: usize) -> Option<Self> {
        // SAFETY: the index is within the capacity, and `at` is asked only if it is held.
        unsafe {
            if const { S::SPLIT } {
                return if storage.holds(index) { Some(Self::at(storage, index)) } else { None };
            }
            Some(Self { whole: storage.find(index)?, copy: MaybeUninit::uninit(), borrow: PhantomData })
        }
    }
}

impl<S: RawStorage> Deref for Held<'_, S> {
    type Target = S::Value;

    #[inline(always)]
    fn deref(&self) -> &S::Value {
        // SAFETY: it was made with a copy if the storage is split, and else with the address of a borrowed value.
        unsafe { &*if const { S::SPLIT } { self.copy.as_ptr().cast() } else { self.whole } }
    }
}
