//! Lending: a closure gets a copy of each value in a local, and the copy is written back after the call.
//!
//! A `Split` value has no other address. A small `Dense` one gains too: the optimiser keeps the copy in registers, drops
//! the fields that are not used, and turns a conditional store into a blend.

use core::mem::{self, MaybeUninit};

use super::{Barrier, Query};
use crate::base::mask::Spot;
use crate::declare::Declared;

/// The copies of one entity's values. It is dropped only if the closure panics, and then writes them back.
///
/// Its shape matters. The room is inside it, which makes its drop cheap enough to inline on a cold path; otherwise the
/// copies would have to be in memory. The usual path writes back by hand, or the stores would become conditional again.
struct Loan<R: Declared, Q: Query<R>> {
    room: MaybeUninit<Q::Room>,
    state: Q::State,
    spot: Spot,
}

impl<R: Declared, Q: Query<R>> Drop for Loan<R, Q> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: nothing can panic before `copy_out` has filled the room, and the item has ended with the closure.
        unsafe { Q::write_back(&mut self.state, self.spot, self.room.as_mut_ptr()) }
    }
}

/// Calls `visit` with an entity's item, in place unless a value is `Split`.
///
/// # Safety
///
/// As for `Query::item`, and the item ends with the call, whatever `'a` is.
#[inline(always)]
pub unsafe fn lend<'a, R: Declared, Q: Query<R>, T>(
    state: &mut Q::State,
    spot: Spot,
    visit: impl FnOnce(Q::Item<'a>) -> T,
) -> T {
    // SAFETY: the caller's contract is that of both.
    unsafe {
        if const { Q::SPLIT.is_some() } {
            lend_copies::<R, Q, T>(state, spot, &mut { Barrier::NEW }, visit)
        } else {
            visit(Q::item(state, spot))
        }
    }
}

/// Like `lend`, but it copies each value that may gain from it.
///
/// # Safety
///
/// As for `lend`.
#[inline(always)]
pub unsafe fn lend_copies<'a, R: Declared, Q: Query<R>, T>(
    state: &mut Q::State,
    spot: Spot,
    barrier: &mut Barrier,
    visit: impl FnOnce(Q::Item<'a>) -> T,
) -> T {
    let mut loan = Loan::<R, Q> { room: MaybeUninit::uninit(), state: *state, spot };
    let room = loan.room.as_mut_ptr();
    // SAFETY: the three steps come in order, with one room, which outlives the item.
    unsafe {
        Q::copy_out(state, spot, room);
        let result = Q::hand_over::<true, _>(state, spot, room, visit);
        barrier.before(
            #[inline(always)]
            || Q::write_back(state, spot, room),
        );
        mem::forget(loan);
        result
    }
}

/// Copies out what `Q` writes, calls `visit` if the entity matches, and writes the copies back either way. With no
/// conditional store, a loop of these vectorises.
///
/// # Safety
///
/// As for `lend` if the entity matches. If not, `Q::BLENDS`, and the slot is below the capacity and in a word for which
/// `Q::is_alone`.
#[inline(always)]
pub unsafe fn lend_if<'a, R: Declared, Q: Query<R>>(
    matches: bool,
    state: &mut Q::State,
    spot: Spot,
    barrier: &mut Barrier,
    visit: &mut impl FnMut(Q::Item<'a>),
) {
    let mut loan = Loan::<R, Q> { room: MaybeUninit::uninit(), state: *state, spot };
    let room = loan.room.as_mut_ptr();
    // SAFETY: as in `lend_copies`.
    unsafe {
        Q::copy_out(state, spot, room);
        if matches {
            Q::hand_over::<true, _>(state, spot, room, visit);
        }
        barrier.before(
            #[inline(always)]
            || Q::write_back(state, spot, room),
        );
    }
    mem::forget(loan);
}
