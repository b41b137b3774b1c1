//! `&T` and `Val<T>`.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice;

use super::fills_lanes;
use crate::base::mask::{Spot, Word};
use crate::declare::access::Access;
use crate::declare::sets::{Nil, Touch};
use crate::declare::{ComponentOf, Declared};
use crate::query::{Chunked, Query, ReadOnly, Term};
use crate::state::{Core, RawOf};
use crate::storage::address::Address;
use crate::storage::pieces::has_few_pieces;
use crate::storage::tracking::Window;
use crate::storage::{RawStorage, Storage};

// SAFETY: it reads the `T` of entities that have one.
unsafe impl<R: Declared, T: ComponentOf<R>> Term<R> for &T {
    type State = RawOf<R, T>;
    type Touches = Touch<T::Only, Nil, T::Only>;

    const ACCESS: Access = Access::read(T::ID).with(T::ID);

    requires!(T);

    #[inline(always)]
    unsafe fn state(core: *const Core<R>, _window: Window) -> Self::State {
        // SAFETY: the core is live.
        unsafe { Core::raw_storage::<T>(core) }
    }
}

// SAFETY: an item is a shared borrow of its entity's `T`, which nothing writes while the view lives.
unsafe impl<R: Declared, T: ComponentOf<R>> Query<R> for &T {
    type Item<'a> = &'a T;
    type Shared<'w, 'a> = &'w T;

    const BLENDS: bool = fills_lanes::<RawOf<R, T>>();

    borrows!(T);

    #[inline(always)]
    unsafe fn lent<'a>(state: &mut Self::State, spot: Spot, room: *mut Self::Room) -> Self::Item<'a> {
        // SAFETY: the entity matches, and nothing writes its `T`. A small one fits the room.
        unsafe {
            if const { !(<RawOf<R, T>>::SMALL && T::ABILITIES.copy) } {
                return <Self as Query<R>>::lent_shared(state, spot, room);
            }
            // Behind a branch of the closure, a load of several fields would not vectorise.
            state.load(spot, room.cast());
            &*room.cast()
        }
    }

    #[inline(always)]
    unsafe fn item<'a>(state: &mut Self::State, spot: Spot) -> Self::Item<'a> {
        // SAFETY: the entity matches, so the storage holds it.
        unsafe { &*state.value_at(spot) }
    }

    #[inline(always)]
    unsafe fn shared<'w, 'a>(state: &mut Self::State, spot: Spot) -> Self::Shared<'w, 'a> {
        // SAFETY: as above.
        unsafe { &*state.value_at(spot) }
    }
}

// SAFETY: it yields nothing to write through.
unsafe impl<T> ReadOnly for &T {}

impl<R: Declared, T: ComponentOf<R>> Chunked<R> for &T {
    type Slices<'a> = &'a [T];

    #[inline(always)]
    unsafe fn adjacent(state: &Self::State, index: usize, len: usize) -> usize {
        // SAFETY: the entities match, so the storage holds them.
        unsafe { state.adjacent(index, len) }
    }

    #[inline(always)]
    unsafe fn slices<'a>(state: &mut Self::State, index: usize, len: usize) -> Self::Slices<'a> {
        // SAFETY: the values are side by side, and each could be an item.
        unsafe { slice::from_raw_parts(state.value(index), len) }
    }
}

/// A view term that yields a copy of a `T`, by `Clone`. Unlike `&T`, it works in an iterator or a lookup under every
/// strategy, [`Split`](crate::api::Split) included.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// let ship = world.spawn((Position(3),));
/// assert!(world.view::<(Entity, Val<Position>)>().iter().eq([(ship, Position(3))]));
/// ```
pub struct Val<T>(PhantomData<*const T>);

// SAFETY: it stands for a `&T`.
unsafe impl<T: Sync> Send for Val<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Val<T> {}

// SAFETY: it reads the `T` of entities that have one.
unsafe impl<R: Declared, T: ComponentOf<R>> Term<R> for Val<T> {
    type State = RawOf<R, T>;
    type Touches = Touch<T::Only, Nil, T::Only>;

    const ACCESS: Access = Access::read(T::ID).with(T::ID);

    requires!(T);

    #[inline(always)]
    unsafe fn state(core: *const Core<R>, _window: Window) -> Self::State {
        // SAFETY: the core is live.
        unsafe { Core::raw_storage::<T>(core) }
    }
}

// SAFETY: its item borrows nothing.
unsafe impl<R: Declared, T: ComponentOf<R> + Clone> Query<R> for Val<T> {
    type Item<'a> = T;
    type Shared<'w, 'a> = T;
    type Addresses = ();
    type Room = ();

    const BLENDS: bool = fills_lanes::<RawOf<R, T>>();
    const IS_ONE_COPY: bool = T::ABILITIES.copy && <RawOf<R, T>>::BY_INDEX && has_few_pieces::<T>();

    #[inline(always)]
    unsafe fn copy_slot<'w, 'a>(state: &mut Self::State, index: usize) -> (MaybeUninit<Self::Shared<'w, 'a>>, u32) {
        let mut copy = MaybeUninit::<T>::uninit();
        // SAFETY: every index below the capacity has a slot, and nothing writes this one.
        unsafe {
            state.load(Spot::of(index), copy.as_mut_ptr());
            (copy, state.half(index))
        }
    }

    #[inline(always)]
    unsafe fn item<'a>(state: &mut Self::State, spot: Spot) -> Self::Item<'a> {
        // SAFETY: the entity matches, so the storage holds it, and nothing writes it while the view lives.
        unsafe { state.lend(spot, T::clone) }
    }

    #[inline(always)]
    unsafe fn shared<'w, 'a>(state: &mut Self::State, spot: Spot) -> Self::Shared<'w, 'a> {
        // SAFETY: as above.
        unsafe { state.lend(spot, T::clone) }
    }
}

// SAFETY: it yields nothing to write through.
unsafe impl<T> ReadOnly for Val<T> {}
