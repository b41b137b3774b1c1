//! Relations: each entity has at most one target, and a target has its sources in order.
//! `state::links` keeps them.

mod commands;
mod linking;
mod links;
mod terms;
mod views;

pub use links::Links;
pub use terms::{Linked, TargetOf, Unlinked};

use crate::base::message::fail;
use crate::declare::{Declared, OnDestroy, RelationOf};
use crate::state::links::number_of;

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
