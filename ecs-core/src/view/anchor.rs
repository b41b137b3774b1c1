//! Tells the optimiser that what a loop writes overlaps nothing else that it uses.
//!
//! Only a `&mut` parameter says so, and no view may borrow a whole column. So the parameter is an *anchor*: a borrow of no
//! bytes, at the column's start. The loop turns its address back into a pointer with the column's exposed provenance,
//! which the optimiser takes to be based on the anchor. The promise covers only the bytes that the loop writes, which are
//! its own entities'. A loop then needs no test for overlap before each run, and loads what the closure borrows once.

use core::ptr::{self, NonNull};

use crate::declare::Declared;
use crate::query::Query;

pub type Anchor<'a> = &'a mut [u8; 0];

/// One for each of the first columns that a query writes.
pub type Anchors<'a> = [Anchor<'a>; 3];

/// For a loop that makes no promise.
#[inline(always)]
pub fn none<'a>() -> Anchors<'a> {
    [&mut [], &mut [], &mut []]
}

/// Takes the starts of the written columns out of a state.
///
/// # Safety
///
/// The state is given to `restore` before any other use. While the anchors live, nothing but that state reaches the
/// values that it writes.
#[inline(always)]
pub unsafe fn take<'a, R: Declared, Q: Query<R>>(state: &mut Q::State) -> Anchors<'a> {
    let mut starts = [NonNull::dangling().as_ptr(); 3];
    // SAFETY: `restore` swaps them back. No start is null, and an anchor borrows no byte.
    unsafe {
        Q::swap_written(state, &mut starts.iter_mut());
        let [a, b, c] = starts;
        [anchor_at(a), anchor_at(b), anchor_at(c)]
    }
}

/// # Safety
///
/// `take` gave these anchors for this state.
#[inline(always)]
pub unsafe fn restore<R: Declared, Q: Query<R>>(state: &mut Q::State, [a, b, c]: Anchors<'_>) {
    // SAFETY: each has the address of its column, whose provenance `anchor_at` exposed.
    unsafe { Q::swap_written(state, &mut [start_at(a), start_at(b), start_at(c)].iter_mut()) }
}

#[inline(always)]
unsafe fn anchor_at<'a>(start: *mut u8) -> Anchor<'a> {
    start.expose_provenance();
    // SAFETY: the caller gives a pointer that is not null, which is all that a borrow of no bytes needs.
    unsafe { &mut *start.cast() }
}

#[inline(always)]
fn start_at(anchor: Anchor<'_>) -> *mut u8 {
    ptr::with_exposed_provenance_mut(ptr::from_mut(anchor).expose_provenance())
}
