//! What a view asks for: terms, which yield items, and filters, which only choose entities.

mod barrier;
mod filters;
mod lending;
mod terms;
mod tuples;

pub use barrier::Barrier;
pub use filters::{Added, Changed, Or, With, Without};
pub use lending::{lend, lend_copies, lend_if};
pub use terms::{RawEntities, Val};

use core::mem::MaybeUninit;

use crate::base::mask::{Spot, Word};
use crate::declare::Declared;
use crate::declare::access::Access;
use crate::declare::sets::Touches;
use crate::state::Core;
use crate::storage::NO_LEAD;
use crate::storage::tracking::Window;

/// The part that queries and filters share: which entities match.
///
/// Every unsafe method requires that the state's registry is live and has had no structural change, that nothing else
/// conflicts with `ACCESS`, and that the contract of `RawStorage` is kept: in bounds, and ascending.
///
/// # Safety
///
/// `ACCESS` covers all that it reads and writes, and what `ACCESS` says of the matching entities is true.
pub unsafe trait Term<R: Declared> {
    /// Pointers into the registry, and cursors.
    type State: Copy;
    /// `ACCESS` as a type.
    type Touches: Touches;

    /// What it borrows.
    const ACCESS: Access;
    /// The length of the shortest sorted list that names every match.
    const LEAD: usize = NO_LEAD;
    /// Whether it requires a component, so that only live entities match.
    const REQUIRES: bool = false;
    /// Whether `refine` does anything.
    const REFINES: bool = false;

    /// Finds its storages.
    unsafe fn state(core: *const Core<R>, window: Window) -> Self::State;

    /// The entities of a word that have and lack the right components.
    #[inline(always)]
    unsafe fn word(_state: &mut Self::State, _word: usize) -> Word {
        Word::MAX
    }

    /// The words of a block that may have such an entity. The block is below `Layout::SUMMARY`.
    #[inline(always)]
    unsafe fn summary(_state: &Self::State, _block: usize) -> Word {
        Word::MAX
    }

    /// Whether one entity has and lacks the right components.
    #[inline(always)]
    unsafe fn holds(_state: &mut Self::State, _index: usize) -> bool {
        true
    }

    /// Those of `bits` that pass the change filters. `bits` must have passed `word` for the whole view: other entities
    /// may belong to a view that is writing their ticks.
    #[inline(always)]
    unsafe fn refine(_state: &mut Self::State, _word: usize, bits: Word) -> Word {
        bits
    }

    /// The list behind `LEAD`.
    #[inline(always)]
    fn leader(_state: &Self::State) -> *const [u32] {
        &[]
    }

    /// Tells the storage behind `leader` which of its rows comes next.
    #[inline(always)]
    unsafe fn follow(_state: &mut Self::State, _row: usize) {}
}

/// What a view yields: `&T`, `&mut T`, `Mut<T>`, [`Val<T>`](Val), `Entity`, an `Option` of a query, or a tuple of up to 12 queries.
///
/// # Safety
///
/// It is sealed. Items borrow only what `ACCESS` says, and only from their own entity.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    label = "use `&T`, `&mut T`, `Mut<T>`, `Val<T>`, `Entity`, `Option<..>` or a tuple; a filter goes after the query, or in `.matching()`"
)]
pub unsafe trait Query<R: Declared>: Term<R> {
    /// What it yields for one entity.
    type Item<'a>;
    /// What it yields through a shared borrow `'a` of a view that lives for `'w`: every term read-only, and those that
    /// never write lasting for `'w`.
    type Shared<'w, 'a>;
    /// A type that is ill-formed if `SPLIT` is some: see `storage::address`.
    #[doc(hidden)]
    type Addresses;
    /// Room for the copies that it lends.
    #[doc(hidden)]
    type Room;

    /// A `Split` component that its item borrows. Such an item can only be lent.
    #[doc(hidden)]
    const SPLIT: Option<usize> = None;
    /// Whether it lends a copy of anything that it writes.
    #[doc(hidden)]
    const WRITES_BACK: bool = false;
    /// How many of those are `Dense` and have several fields, which a vectorised loop must shuffle apart and together.
    #[doc(hidden)]
    const INTERLEAVED: usize = 0;
    /// Whether a loop that tests each entity between `copy_out` and `write_back` may vectorise. Both may then be given a
    /// slot with no value.
    #[doc(hidden)]
    const BLENDS: bool = false;
    /// Whether it is a cheap copy of one component, with a slot for every index. See `copy_slot`.
    #[doc(hidden)]
    const IS_ONE_COPY: bool = false;

    /// # Safety
    ///
    /// As for `Term`; the entity matches, and no other item of it is alive during `'a`.
    #[doc(hidden)]
    unsafe fn item<'a>(state: &mut Self::State, spot: Spot) -> Self::Item<'a>;

    /// Calls `visit` with what `lent` gives if `LENT`, and else `item`, in a way that tells the optimiser that the
    /// references do not overlap.
    ///
    /// # Safety
    ///
    /// As for that method. Only `lent` uses the room.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn hand_over<'a, const LENT: bool, T>(
        state: &mut Self::State,
        spot: Spot,
        room: *mut Self::Room,
        visit: impl FnOnce(Self::Item<'a>) -> T,
    ) -> T {
        // SAFETY: the contract is the same.
        visit(unsafe { if LENT { Self::lent(state, spot, room) } else { Self::item(state, spot) } })
    }

    /// # Safety
    ///
    /// As for `Term`; the entity matches, and only shared items of it are alive during `'a`.
    #[doc(hidden)]
    unsafe fn shared<'w, 'a>(state: &mut Self::State, spot: Spot) -> Self::Shared<'w, 'a>;

    /// If `IS_ONE_COPY`: the bytes of a slot, which are its item if it has a value, and `RawMask::half` of the column.
    ///
    /// # Safety
    ///
    /// As for `Term`; the index is below the capacity, and nothing writes the column.
    #[doc(hidden)]
    unsafe fn copy_slot<'w, 'a>(_state: &mut Self::State, _index: usize) -> (MaybeUninit<Self::Shared<'w, 'a>>, u32) {
        unreachable!()
    }

    /// The first step of lending: copies what it writes to the room.
    ///
    /// # Safety
    ///
    /// As for `lend_if`.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn copy_out(_state: &mut Self::State, _spot: Spot, _room: *mut Self::Room) {}

    /// The second step: an item that may point into the room.
    ///
    /// # Safety
    ///
    /// As for `item`, after `copy_out`; the room outlives the item.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn lent<'a>(state: &mut Self::State, spot: Spot, _room: *mut Self::Room) -> Self::Item<'a> {
        // SAFETY: the entity matches, and has no other item.
        unsafe { Self::item(state, spot) }
    }

    /// The last step: puts the copies back.
    ///
    /// # Safety
    ///
    /// It follows `copy_out`, and any item has ended.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn write_back(_state: &mut Self::State, _spot: Spot, _room: *mut Self::Room) {}

    /// `shared`, pointing into the room for a `Split` value.
    ///
    /// # Safety
    ///
    /// As for `shared`; the room outlives the item.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn lent_shared<'a>(state: &mut Self::State, spot: Spot, _room: *mut Self::Room) -> Self::Shared<'a, 'a> {
        // SAFETY: the entity matches, and has only shared items.
        unsafe { Self::shared(state, spot) }
    }

    /// Whether `bits`, the view's matches in a word, are all that have what `copy_out` copies. No other view then has
    /// any business with that word of those columns.
    ///
    /// # Safety
    ///
    /// As for `Term::word`.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn is_alone(_state: &mut Self::State, _word: usize, _bits: Word) -> bool {
        true
    }

    /// `RawStorage::swap_start` for each column that it writes.
    ///
    /// # Safety
    ///
    /// As for that method.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn swap_written(_state: &mut Self::State, _starts: &mut core::slice::IterMut<'_, *mut u8>) {}
}

/// A query that writes nothing, so that a shared borrow of the registry is enough.
///
/// # Safety
///
/// It is not for users to implement. The query writes nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` writes, and this call only reads",
    label = "use `view_mut` or `fetch_mut`, or take the component as `&T`"
)]
pub unsafe trait ReadOnly {}

/// A query whose items can be had as slices. Its methods have the contract of `Query::item`, for each entity.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no slice form",
    label = "`chunks()` takes only `&T` and `&mut T` terms; use `each` for the others"
)]
pub trait Chunked<R: Declared>: Query<R> {
    /// The items of a run of entities.
    type Slices<'a>;

    /// How many of `len` neighbouring matches from `index` on are side by side in every storage: at least 1.
    unsafe fn adjacent(state: &Self::State, index: usize, len: usize) -> usize;

    /// The items of `len` matches that are `adjacent`.
    unsafe fn slices<'a>(state: &mut Self::State, index: usize, len: usize) -> Self::Slices<'a>;
}

/// Which entities a view keeps: `With`, `Without`, `Added`, `Changed`, `Or`, or a tuple of up to 12 filters.
///
/// # Safety
///
/// It is not for users to implement. It writes nothing, and reads an entity only before the query borrows it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a filter",
    label = "use `With<T>`, `Without<T>`, `Added<T>`, `Changed<T>`, `Or<(..)>` or a tuple of them"
)]
pub unsafe trait Filter<R: Declared>: Term<R> {
    /// This filter and one more, written as a system would write them.
    #[doc(hidden)]
    type And<Next: Filter<R>>: Filter<R>;

    /// Whether it has no condition, and so keeps every entity.
    #[doc(hidden)]
    const IS_EMPTY: bool = false;
}
