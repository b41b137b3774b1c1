//! `Option<Q>`.

use crate::base::mask::Spot;
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::declare::sets::Optional;
use crate::query::{Query, ReadOnly, Term};
use crate::state::Core;
use crate::storage::tracking::Window;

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
