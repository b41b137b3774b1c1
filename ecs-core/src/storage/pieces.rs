//! Copying a value a scalar at a time, which lets the optimiser treat each field of the copy alone.

use core::mem::MaybeUninit;

/// The bytes of a piece of a `T`.
pub const fn piece_size<T>() -> usize {
    piece_size_for(align_of::<T>())
}

/// The same by a type's alignment, which is the size of its widest scalar; beyond 8 it is a vector of floats.
pub const fn piece_size_for(align: usize) -> usize {
    if align > 8 { 4 } else { align }
}

/// Whether `copy_pieces` needs no loop, so that a piece that is not used costs nothing.
pub const fn has_few_pieces<T>() -> bool {
    size_of::<T>() / piece_size::<T>() <= 16
}

/// Copies a `T` whose pieces are `FROM` pieces apart to where they are `TO` apart. They are `MaybeUninit`, which carries
/// padding and the provenance of a pointer.
///
/// # Safety
///
/// Each piece of `from` may be read and each of `to` written, and both are aligned for a piece.
#[inline(always)]
pub unsafe fn copy_pieces<T, const FROM: usize, const TO: usize>(from: *const u8, to: *mut u8) {
    // SAFETY: the contract is the same, and a piece divides the size of a `T`.
    unsafe {
        match const { piece_size::<T>() } {
            1 => copy_as::<T, MaybeUninit<u8>, FROM, TO>(from.cast(), to.cast()),
            2 => copy_as::<T, MaybeUninit<u16>, FROM, TO>(from.cast(), to.cast()),
            4 => copy_as::<T, MaybeUninit<u32>, FROM, TO>(from.cast(), to.cast()),
            _ => copy_as::<T, MaybeUninit<u64>, FROM, TO>(from.cast(), to.cast()),
        }
    }
}

#[inline(always)]
#[allow(clippy::erasing_op, clippy::identity_op, reason = "the first pieces")]
unsafe fn copy_as<T, P: Copy, const FROM: usize, const TO: usize>(from: *const P, to: *mut P) {
    // The optimiser would unroll a loop too late to drop the fields that a closure does not use.
    macro_rules! unrolled {
        ($($at:literal)*) => {$(
            if const { $at < size_of::<T>() / size_of::<P>() } {
                // SAFETY: it is one of the pieces.
                unsafe { *to.add($at * TO) = *from.add($at * FROM) };
            }
        )*};
    }
    unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    if const { !has_few_pieces::<T>() } {
        // SAFETY: as above.
        (16..size_of::<T>() / size_of::<P>()).for_each(|at| unsafe { *to.add(at * TO) = *from.add(at * FROM) });
    }
}
