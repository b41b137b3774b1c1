//! The terms of a query.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice;

use super::{Chunked, Query, ReadOnly, Term};
use crate::base::entity::{Allocator, Entity, Generations};
use crate::base::mask::{Mask, RawMask, Spot, Word};
use crate::base::memory::Layout;
use crate::declare::access::Access;
use crate::declare::sets::{Nil, Optional, Touch};
use crate::declare::{ComponentOf, Declared};
use crate::state::{Core, RawOf};
use crate::storage::address::Address;
use crate::storage::pieces::has_few_pieces;
use crate::storage::tracking::{CHANGED, Mut, RawTimeline, Tick, Tracker, Window};
use crate::storage::{RawStorage, Storage};

/// The state of a term that requires a component and may use one of its timelines.
#[derive(Clone, Copy)]
pub struct Timed<S> {
    pub storage: S,
    pub timeline: RawTimeline,
    /// For a term, the stamp of its writes; for a filter, the last stamp that is not new.
    pub tick: Tick,
}

/// The members of `Term` for one that matches the entities with a `T`, given the path from its state to the storage.
macro_rules! requires {
    ($T:ident $(, $storage:ident)?) => {
        const LEAD: usize = <$T::Storage as Storage>::LEAD;
        const REQUIRES: bool = true;

        #[inline(always)]
        unsafe fn word(state: &mut Self::State, word: usize) -> Word {
            // SAFETY: the state is current, and the word is in bounds and ascends.
            unsafe { state$(.$storage)?.word(word) }
        }

        #[inline(always)]
        unsafe fn summary(state: &Self::State, block: usize) -> Word {
            // SAFETY: the storage is unchanged, and the block is in bounds.
            unsafe { state$(.$storage)?.summary(block) }
        }

        #[inline(always)]
        unsafe fn holds(state: &mut Self::State, index: usize) -> bool {
            // SAFETY: the state is current, and the index is in bounds and ascends.
            unsafe { state$(.$storage)?.holds(index) }
        }

        #[inline(always)]
        fn leader(state: &Self::State) -> *const [u32] {
            state$(.$storage)?.leader()
        }

        #[inline(always)]
        unsafe fn follow(state: &mut Self::State, row: usize) {
            // SAFETY: the state is current, and the row exists.
            unsafe { state$(.$storage)?.follow(row) }
        }
    };
}
pub(super) use requires;

/// Whether a vector holds the same piece of neighbouring values, so that a masked load can take some and not others.
const fn fills_lanes<S: RawStorage>() -> bool {
    S::SPLIT || S::SMALL && size_of::<S::Value>() == align_of::<S::Value>() && size_of::<S::Value>() <= 4
}

/// The members of `Query` for a term whose item borrows a `T`, given the path from its state to the storage.
macro_rules! borrows {
    ($T:ident $(, $storage:ident)?) => {
        type Addresses = <<RawOf<R, $T> as RawStorage>::Address as Address>::Check;
        type Room = <RawOf<R, $T> as RawStorage>::Room;

        const SPLIT: Option<usize> = if <RawOf<R, $T>>::SPLIT { Some($T::ID) } else { None };

        #[inline(always)]
        unsafe fn lent_shared<'a>(state: &mut Self::State, spot: Spot, room: *mut Self::Room) -> Self::Shared<'a, 'a> {
            // SAFETY: the entity matches, so the storage holds it, and the room of a split value is a `T`.
            unsafe {
                if const { !<RawOf<R, $T>>::SPLIT } {
                    return &*state$(.$storage)?.value_at(spot);
                }
                state$(.$storage)?.load(spot, room.cast());
                &*room.cast()
            }
        }
    };
}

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

/// An [`Allocator`] as a view reads it: with no borrow and no bounds check.
#[derive(Clone, Copy)]
pub struct RawEntities {
    slots: *const i32,
    pub alive: RawMask,
    pub disabled: RawMask,
}

impl RawEntities {
    #[inline(always)]
    pub fn of<L: Layout>(entities: &Allocator<L>) -> Self {
        let (slots, alive, disabled) = entities.parts();
        // SAFETY: the masks are borrowed.
        unsafe { Self { slots: slots.as_ptr(), alive: Mask::raw(alive), disabled: Mask::raw(disabled) } }
    }

    /// # Safety
    ///
    /// The allocator is of this layout, and is live and unchanged.
    #[inline(always)]
    pub unsafe fn generations<L: Layout>(&self) -> Generations<'_> {
        // SAFETY: it has a slot for each index below the capacity.
        Generations(unsafe { slice::from_raw_parts(self.slots, L::CAPACITY) })
    }

    /// # Safety
    ///
    /// The allocator is live and unchanged, and an entity lives at `index`.
    #[inline(always)]
    pub unsafe fn entity_at(&self, index: usize) -> Entity {
        // SAFETY: a live slot holds a positive generation. With no test of it, a loop loads only those that it uses.
        Entity::new(index, unsafe { *self.slots.add(index).cast() })
    }
}

// SAFETY: it reads only the allocator, which nothing writes while a view lives.
unsafe impl<R: Declared> Term<R> for Entity {
    type State = RawEntities;
    type Touches = Touch;

    const ACCESS: Access = Access::NONE;

    #[inline(always)]
    unsafe fn state(core: *const Core<R>, _window: Window) -> RawEntities {
        // SAFETY: the core is live.
        RawEntities::of(unsafe { &(*core).entities })
    }
}

// SAFETY: its item borrows nothing.
unsafe impl<R: Declared> Query<R> for Entity {
    type Item<'a> = Entity;
    type Shared<'w, 'a> = Entity;
    type Addresses = ();
    type Room = ();

    #[inline(always)]
    unsafe fn item<'a>(state: &mut RawEntities, spot: Spot) -> Self::Item<'a> {
        // SAFETY: the entity matches, and has no other item.
        unsafe { state.entity_at(spot.index()) }
    }

    #[inline(always)]
    unsafe fn shared<'w, 'a>(state: &mut RawEntities, spot: Spot) -> Self::Shared<'w, 'a> {
        // SAFETY: the entity matches, and has only shared items.
        unsafe { state.entity_at(spot.index()) }
    }
}

// SAFETY: it yields nothing to write through.
unsafe impl ReadOnly for Entity {}

// SAFETY: it borrows what `Q` does, and claims nothing of the entities.
unsafe impl<R: Declared, Q: Term<R>> Term<R> for Option<Q> {
    type State = Q::State;
    type Touches = Optional<Q::Touches>;

    const ACCESS: Access = Q::ACCESS.optional();

    #[inline(always)]
    unsafe fn state(core: *const Core<R>, window: Window) -> Q::State {
        // SAFETY: the core is live.
        unsafe { Q::state(core, window) }
    }
}

// SAFETY: it yields an item of `Q`, for an entity that matches `Q`.
unsafe impl<R: Declared, Q: Query<R>> Query<R> for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type Shared<'w, 'a> = Option<Q::Shared<'w, 'a>>;
    type Addresses = Q::Addresses;
    /// With whether `Q` has copied anything out. Behind a test, a copy gains nothing, so it makes one only if it must.
    type Room = (bool, Q::Room);

    const SPLIT: Option<usize> = Q::SPLIT;

    #[inline(always)]
    unsafe fn lent<'a>(state: &mut Q::State, spot: Spot, room: *mut Self::Room) -> Self::Item<'a> {
        // SAFETY: the entity is checked against `Q`, whose steps come in order.
        unsafe {
            if const { Q::SPLIT.is_none() } {
                return <Self as Query<R>>::item(state, spot);
            }
            if !Q::holds(state, spot.index()) {
                return None;
            }
            (*room).0 = true;
            Q::copy_out(state, spot, &raw mut (*room).1);
            Some(Q::lent(state, spot, &raw mut (*room).1))
        }
    }

    #[inline(always)]
    unsafe fn copy_out(_state: &mut Q::State, _spot: Spot, room: *mut Self::Room) {
        // SAFETY: the caller gives room.
        unsafe { (*room).0 = false };
    }

    #[inline(always)]
    unsafe fn write_back(state: &mut Q::State, spot: Spot, room: *mut Self::Room) {
        // SAFETY: `copy_out` wrote the flag, and it is set only if `Q` has copied out.
        unsafe {
            if const { Q::SPLIT.is_some() } && (*room).0 {
                Q::write_back(state, spot, &raw mut (*room).1);
            }
        }
    }

    #[inline(always)]
    unsafe fn lent_shared<'a>(state: &mut Q::State, spot: Spot, room: *mut Self::Room) -> Self::Shared<'a, 'a> {
        // SAFETY: the entity has only shared items, and is checked against `Q`.
        unsafe {
            if Q::holds(state, spot.index()) { Some(Q::lent_shared(state, spot, &raw mut (*room).1)) } else { None }
        }
    }

    #[inline(always)]
    unsafe fn item<'a>(state: &mut Q::State, spot: Spot) -> Self::Item<'a> {
        // SAFETY: the entity matches, and has no other item, and the entity is checked against `Q`.
        unsafe { if Q::holds(state, spot.index()) { Some(Q::item(state, spot)) } else { None } }
    }

    #[inline(always)]
    unsafe fn shared<'w, 'a>(state: &mut Q::State, spot: Spot) -> Self::Shared<'w, 'a> {
        // SAFETY: the entity matches, and has only shared items, and the entity is checked against `Q`.
        unsafe { if Q::holds(state, spot.index()) { Some(Q::shared(state, spot)) } else { None } }
    }
}

// SAFETY: it yields nothing to write through.
unsafe impl<Q: ReadOnly> ReadOnly for Option<Q> {}
