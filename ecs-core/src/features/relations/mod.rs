//! Relations: each entity has at most one target, and a target has its sources in order.
//!
//! A relation is four indices an entity, in a [`Table`]. Every walk finds its way back through them, so nothing recurses
//! or allocates, and a snapshot is a copy.

mod cascade;
mod commands;
mod family;
mod forest;
mod linking;
mod links;
mod saving;
mod side;
mod table;
mod terms;
mod views;

pub use family::Family;
#[cfg(feature = "serde")]
pub use forest::Forest;
pub use links::Links;
pub use side::Tables;
pub use terms::{Linked, TargetOf, Unlinked};

use self::table::Table;
use crate::base::message::fail;
use crate::declare::{Declared, OnDestroy, RelationOf, SideState};

const LISTED: &str = "`Sides` lists the relations";

#[inline(always)]
pub fn tables<R: Declared>(side: &R::SideStates) -> &Tables<R> {
    side.part().expect(LISTED)
}

#[inline(always)]
pub fn tables_mut<R: Declared>(side: &mut R::SideStates) -> &mut Tables<R> {
    side.part_mut().expect(LISTED)
}

/// The links of the relation that has this place among those of its registry.
#[cfg(feature = "serde")]
pub fn forest<R: Declared>(side: &R::SideStates, number: usize) -> Forest<'_> {
    tables::<R>(side).all()[number].forest()
}

/// A relation's place among those of its registry.
#[inline(always)]
const fn number_of<R: Declared, L: RelationOf<R>>() -> usize {
    const { L::ID - R::DECLARATION.first_relation() }
}

#[inline(always)]
fn table_of<R: Declared, L: RelationOf<R>>(side: &R::SideStates) -> &Table<R::Layout> {
    &tables::<R>(side).all()[number_of::<R, L>()]
}

#[inline(always)]
fn table_of_mut<R: Declared, L: RelationOf<R>>(side: &mut R::SideStates) -> &mut Table<R::Layout> {
    &mut tables_mut::<R>(side).all_mut()[number_of::<R, L>()]
}

#[inline(always)]
pub const fn on_destroy<R: Declared, L: RelationOf<R>>() -> OnDestroy {
    const { R::DECLARATION.relations[number_of::<R, L>()] }
}

/// Fails the build for a relation that may have cycles, in which a walk might never end.
#[track_caller]
pub const fn validate_tree<R: Declared, L: RelationOf<R>>() {
    if on_destroy::<R, L>().allows_cycles() {
        let name = R::DECLARATION.items[L::ID].name;
        fail(&["`", name, "` is `Loose`, so it may have cycles and cannot be walked as a tree; declare it `Tree`"]);
    }
}
