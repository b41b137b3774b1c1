//! `&mut T` and `Mut<T>`.

use core::slice;

use super::{Timed, fills_lanes};
use crate::base::mask::{Spot, Word};
use crate::declare::access::Access;
use crate::declare::sets::Touch;
use crate::declare::{ComponentOf, Declared};
use crate::query::{Chunked, Query, Term};
use crate::state::{Core, RawOf};
use crate::storage::address::Address;
use crate::storage::tracking::{CHANGED, Mut, Tracker, Window};
use crate::storage::{RawStorage, Storage};

/// Implements a term that writes a `T`. `$wrap` makes its item from the value and the stamp.
macro_rules! writer {
    ($term:ty => $item:ty, |$value:ident, $stamp:ident| $wrap:expr) => {
        // SAFETY: it writes the `T`, and the tick of the `T`, of entities that have one.
        unsafe impl<R: Declared, T: ComponentOf<R>> Term<R> for $term {
            type State = Timed<RawOf<R, T>>;
            type Touches = Touch<T::Only, T::Only, T::Only>;

            const ACCESS: Access = Access::write(T::ID).with(T::ID);

            requires!(T, storage);

            #[inline(always)]
            unsafe fn state(core: *const Core<R>, window: Window) -> Self::State {
                // SAFETY: the core is live.
                unsafe {
                    let timeline = T::Tracker::timeline(Core::raw_tracker::<T>(core), CHANGED);
                    Timed { storage: Core::raw_storage::<T>(core), timeline, tick: window.now }
                }
            }
        }

        // SAFETY: an item borrows its entity's `T` and tick; a shared one lasts only as long as the view is borrowed.
        unsafe impl<R: Declared, T: ComponentOf<R>> Query<R> for $term {
            type Item<'a> = $item;
            type Shared<'w, 'a> = &'a T;

            const WRITES_BACK: bool = <RawOf<R, T>>::SPLIT || <RawOf<R, T>>::SMALL;
            const INTERLEAVED: usize = (<RawOf<R, T>>::SMALL && size_of::<T>() > align_of::<T>()) as usize;
            const BLENDS: bool = fills_lanes::<RawOf<R, T>>() && !T::Tracker::TRACKS;

            borrows!(T, storage);

            #[inline(always)]
            unsafe fn item<'a>(state: &mut Self::State, spot: Spot) -> Self::Item<'a> {
                // SAFETY: the entity matches, so the storage holds it, and the caller has it to itself.
                let ($value, $stamp) = unsafe {
                    let stamp =
                        if T::Tracker::TRACKS { Some(state.timeline.stamp(spot.index(), state.tick)) } else { None };
                    (&mut *state.storage.value_at(spot), stamp)
                };
                $wrap
            }

            #[inline(always)]
            unsafe fn shared<'w, 'a>(state: &mut Self::State, spot: Spot) -> Self::Shared<'w, 'a> {
                // SAFETY: the entity matches, so the storage holds it.
                unsafe { &*state.storage.value_at(spot) }
            }

            #[inline(always)]
            unsafe fn copy_out(state: &mut Self::State, spot: Spot, room: *mut Self::Room) {
                if const { <Self as Query<R>>::WRITES_BACK } {
                    // SAFETY: every index has a slot, the caller has this one to itself, and a `T` fits the room.
                    unsafe { state.storage.load(spot, room.cast()) }
                }
            }

            #[inline(always)]
            unsafe fn lent<'a>(state: &mut Self::State, spot: Spot, room: *mut Self::Room) -> Self::Item<'a> {
                if const { !<Self as Query<R>>::WRITES_BACK } {
                    // SAFETY: the entity matches, and has no other item.
                    return unsafe { <Self as Query<R>>::item(state, spot) };
                }
                // SAFETY: the entity matches, so the room holds its value, and the caller has it to itself.
                let ($value, $stamp) = unsafe {
                    let stamp =
                        if T::Tracker::TRACKS { Some(state.timeline.stamp(spot.index(), state.tick)) } else { None };
                    (&mut *room.cast::<T>(), stamp)
                };
                $wrap
            }

            #[inline(always)]
            unsafe fn write_back(state: &mut Self::State, spot: Spot, room: *mut Self::Room) {
                if const { <Self as Query<R>>::WRITES_BACK } {
                    // SAFETY: as in `copy_out`, which filled the room.
                    unsafe { state.storage.store(spot, room.cast()) }
                }
            }

            #[inline(always)]
            unsafe fn is_alone(state: &mut Self::State, word: usize, bits: Word) -> bool {
                // SAFETY: the state is current, and the word is in bounds and ascends.
                unsafe { state.storage.word(word) == bits }
            }

            #[inline(always)]
            unsafe fn swap_written(state: &mut Self::State, starts: &mut slice::IterMut<'_, *mut u8>) {
                // SAFETY: the contract is the same.
                unsafe { state.storage.swap_start(starts) }
            }
        }
    };
}

writer!(Mut<'_, T> => Mut<'a, T>, |value, stamp| Mut::new(value, stamp));
writer!(&mut T => &'a mut T, |value, stamp| {
    if let Some(mut stamp) = stamp {
        stamp.apply();
    }
    value
});

impl<R: Declared, T: ComponentOf<R>> Chunked<R> for &mut T {
    type Slices<'a> = &'a mut [T];

    #[inline(always)]
    unsafe fn adjacent(state: &Self::State, index: usize, len: usize) -> usize {
        // SAFETY: the entities match, so the storage holds them.
        unsafe { state.storage.adjacent(index, len) }
    }

    #[inline(always)]
    unsafe fn slices<'a>(state: &mut Self::State, index: usize, len: usize) -> Self::Slices<'a> {
        // SAFETY: the values are side by side, and each could be an item.
        unsafe {
            if T::Tracker::TRACKS {
                (index..index + len).for_each(|index| state.timeline.stamp(index, state.tick).apply());
            }
            slice::from_raw_parts_mut(state.storage.value(index), len)
        }
    }
}
