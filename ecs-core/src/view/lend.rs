//! The two kinds of item, so that one loop serves `iter` and `iter_mut`.

use core::marker::PhantomData;

use crate::base::mask::Spot;
use crate::declare::Declared;
use crate::query::Query;

/// How a pass turns a match into an item.
pub trait Lend<R: Declared, Q: Query<R>> {
    /// What it yields.
    type Item;

    /// # Safety
    ///
    /// As for `Query::item` or `Query::shared`.
    unsafe fn lend(state: &mut Q::State, spot: Spot) -> Self::Item;

    /// Calls `visit` with the item.
    #[inline(always)]
    fn hand_over<T>(item: Self::Item, visit: impl FnOnce(Self::Item) -> T) -> T {
        visit(item)
    }
}

/// Items that may write, for `'a`.
pub struct Exclusive<'a>(PhantomData<&'a ()>);

/// Read-only items, through a borrow `'a` of a view that lives for `'w`.
pub struct Shared<'w, 'a>(PhantomData<(&'w (), &'a ())>);

impl<'a, R: Declared, Q: Query<R>> Lend<R, Q> for Exclusive<'a> {
    type Item = Q::Item<'a>;

    #[inline(always)]
    unsafe fn lend(state: &mut Q::State, spot: Spot) -> Self::Item {
        // SAFETY: the caller's.
        unsafe { Q::item(state, spot) }
    }

    #[inline(always)]
    fn hand_over<T>(item: Self::Item, visit: impl FnOnce(Self::Item) -> T) -> T {
        Q::hand_over(item, visit)
    }
}

impl<'w, 'a, R: Declared, Q: Query<R>> Lend<R, Q> for Shared<'w, 'a> {
    type Item = Q::Shared<'w, 'a>;

    #[inline(always)]
    unsafe fn lend(state: &mut Q::State, spot: Spot) -> Self::Item {
        // SAFETY: the caller's.
        unsafe { Q::shared(state, spot) }
    }
}
