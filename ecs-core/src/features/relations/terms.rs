//! A relation in a view or a system: the term, the filters, and fetching the parameter.

use core::marker::PhantomData;

use super::Links;
use crate::base::entity::Entity;
use crate::base::mask::{Mask, RawMask, Spot, Word};
use crate::declare::access::Access;
use crate::declare::sets::{Nil, Touch};
use crate::declare::{Declared, RelationOf};
use crate::query::{Filter, Query, RawEntities, ReadOnly, Term};
use crate::state::links::Node;
use crate::state::{Core, core_ptr};
use crate::storage::tracking::Window;
use crate::system::{Context, Lent, Param, Use, Uses};

/// A term that yields an entity's target in the relation `L`, and matches only the entities that have one.
pub struct TargetOf<L>(PhantomData<fn() -> L>);

/// A filter for the entities that have a target in the relation `L`.
pub struct Linked<L>(PhantomData<fn() -> L>);

/// A filter for the entities that have no target in the relation `L`.
pub struct Unlinked<L>(PhantomData<fn() -> L>);

/// A relation as a view reads it.
#[derive(Clone, Copy)]
pub struct RawLinks {
    linked: RawMask,
    nodes: *const Node,
    entities: RawEntities,
}

macro_rules! term {
    ($Term:ident, $linked:literal, $filter:ident, $Touches:ty) => {
        // SAFETY: it reads only links, which no system writes, and matches by whether an entity has one.
        unsafe impl<R: Declared, L: RelationOf<R>> Term<R> for $Term<L> {
            type State = RawLinks;
            type Touches = $Touches;

            const ACCESS: Access = Access::NONE.$filter(L::ID);
            const REQUIRES: bool = $linked;

            #[inline(always)]
            unsafe fn state(core: *const Core<R>, _window: Window) -> RawLinks {
                // SAFETY: the core is live, and only a structural change writes its entities and its side state.
                unsafe {
                    let (table, entities) = ((*core).side.links.of::<L>(), RawEntities::of(&(*core).entities));
                    RawLinks { linked: Mask::raw(&table.linked), nodes: table.nodes.as_ptr(), entities }
                }
            }

            #[inline(always)]
            unsafe fn word(state: &mut RawLinks, word: usize) -> Word {
                // SAFETY: the mask is unchanged, and the word is in bounds.
                let linked = unsafe { state.linked.word(word) };
                if $linked { linked } else { !linked }
            }

            #[inline(always)]
            unsafe fn holds(state: &mut RawLinks, index: usize) -> bool {
                // SAFETY: the mask is unchanged, and the index is in bounds.
                unsafe { state.linked.contains(index) == $linked }
            }
        }
    };
}

term!(TargetOf, true, with, Touch<Nil, Nil, L::Only>);
term!(Linked, true, with, Touch<Nil, Nil, L::Only>);
term!(Unlinked, false, without, Touch<Nil, Nil, Nil, L::Only>);

// SAFETY: its item borrows nothing.
unsafe impl<R: Declared, L: RelationOf<R>> Query<R> for TargetOf<L> {
    type Item<'a> = Entity;
    type Shared<'w, 'a> = Entity;
    type Addresses = ();
    type Room = ();

    #[inline(always)]
    unsafe fn item<'a>(state: &mut RawLinks, spot: Spot) -> Self::Item<'a> {
        // SAFETY: the entity is in bounds, and a link names a live entity, which is too.
        unsafe { state.entities.entity_at((*state.nodes.add(spot.index())).target.get().unwrap_or_default()) }
    }

    #[inline(always)]
    unsafe fn shared<'w, 'a>(state: &mut RawLinks, spot: Spot) -> Self::Shared<'w, 'a> {
        // SAFETY: the entity matches, and the item borrows nothing.
        unsafe { <Self as Query<R>>::item(state, spot) }
    }
}

// SAFETY: it yields nothing to write through.
unsafe impl<L> ReadOnly for TargetOf<L> {}

macro_rules! filters {
    ($($Filter:ident),*) => {$(
        // SAFETY: it only chooses entities.
        unsafe impl<R: Declared, L: RelationOf<R>> Filter<R> for $Filter<L> {
            type And<Next: Filter<R>> = (Self, Next);
        }
    )*};
}
filters!(Linked, Unlinked);

// SAFETY: the lifetime that is replaced is the only one for which it borrows.
unsafe impl<R, L> Lent for Links<'_, R, L> {
    type For<'w> = Links<'w, R, L>;
}

// SAFETY: it reads the entities and the links, which only a structural change writes.
unsafe impl<R: Declared, L: RelationOf<R>> Param<R> for Links<'_, R, L> {
    const USES: Uses = Uses::One(Use { access: &Access::NONE, source: None });

    #[inline(always)]
    unsafe fn fetch(registry: *mut R, _: &mut Context<'_>) -> Self {
        let core = core_ptr(registry);
        // SAFETY: while the result is kept the registry is live, and has no structural change.
        unsafe { Self::new(&(*core).entities, &(*core).side) }
    }
}
