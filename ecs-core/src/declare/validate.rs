//! The checks on a declaration. Each runs in a constant, so a failure is a compile error.

use super::access::ITEM_LIMIT;
use super::{ComponentOf, Declared};
use crate::base::memory::{Memory, Store};
use crate::base::message::fail;
use crate::base::strategy::{StrategyName, Variety};
use crate::storage::{RawStorage, Storage, Strategy};

/// Checks the capacity, and how much is declared.
#[track_caller]
pub const fn registry(name: &str, capacity: usize, components: usize, items: usize) {
    if capacity == 0 || capacity as u64 > 1 << 31 {
        fail(&["the capacity of `", name, "` is out of range; give it a `capacity` from 1 to 2^31"]);
    }
    if components > 1024 {
        fail(&["`", name, "` has more than 1,024 components; split it into two registries"]);
    }
    if items > ITEM_LIMIT {
        fail(&["`", name, "` has more than 2,047 components, resources, events and relations; merge some resources"]);
    }
}

/// Checks that no attribute on the struct has left its core misaligned.
#[track_caller]
pub const fn alignment<R: Declared, Core>() {
    if align_of::<R>() < align_of::<Core>() {
        fail(&["`", R::DECLARATION.name, "` is packed, which would misalign its contents; remove `#[repr(packed)]`"]);
    }
}

/// Checks that a strategy suits a component and a memory.
#[track_caller]
pub const fn component<T, S: Strategy, M: Memory>(name: &str, is_copy: bool) {
    match (S::NAME.kind, S::NAME.limit) {
        (Variety::Empty, _) if size_of::<T>() != 0 => {
            fail(&["`", name, "` has data, and `Empty` stores none; use `Dense`, `Sparse<N>` or `Packed`"])
        }
        (Variety::Split, _) if !is_copy => {
            fail(&["`", name, "` is not `Copy`, and `Split` lends copies; derive `Copy` for it, or use `Dense`"])
        }
        (Variety::Sparse, Some(0)) => fail(&["`", name, "` is `Sparse<0>`, which holds nothing; make N at least 1"]),
        (Variety::Packed, Some(0)) => fail(&["`", name, "` is `Packed<0>`, which holds nothing; make N at least 1"]),
        #[cfg(feature = "alloc")]
        (Variety::Unordered, _) if !M::ALLOCATES => {
            fail(&["`", name, "` is `Unordered`, which allocates; use `Sparse<N>`, `Packed<N>` or `memory: Heap`"])
        }
        _ => {}
    }
}

/// Checks that a call that returns references names no `Split` component, given the id of one that it does.
pub const fn assert_addressed<R: Declared>(split: Option<usize>) {
    if let Some(id) = split {
        let name = R::DECLARATION.items[id].name;
        fail(&[
            "`",
            name,
            "` is `Split`, so this call cannot return a reference to it; use `read`, `update` or `insert` for one entity, \
             and `each` or the term `Val<",
            name,
            ">` in a view",
        ]);
    }
}

/// The same for one component.
pub const fn assert_whole<R: Declared, T: ComponentOf<R>>() {
    assert_addressed::<R>(if <T::Storage as Storage>::Raw::SPLIT { Some(T::ID) } else { None });
}

/// Whether any of these strategies is `Split`.
pub const fn any_split(strategies: &[StrategyName]) -> bool {
    let mut at = 0;
    while at < strategies.len() && !matches!(strategies[at].kind, Variety::Split) {
        at += 1;
    }
    at < strategies.len()
}

/// Checks that an event's queue has room.
#[track_caller]
pub const fn event<T, S: Store<T>>(name: &str) {
    if has_room::<T, S>() {
        return;
    }
    let advice = "` has no room; give it a size of at least 1, as in `";
    match split_layer(name) {
        Some((layer, event)) => fail(&["the queue of `", name, advice, "layers: [", layer, " { ", event, ": 64 }]`"]),
        None => fail(&["the queue of `", name, advice, name, ": 64`"]),
    }
}

/// The two parts of a name like `physics.Body`.
const fn split_layer(name: &str) -> Option<(&str, &str)> {
    let mut dot = 0;
    while dot < name.len() && name.as_bytes()[dot] != b'.' {
        dot += 1;
    }
    if dot < name.len() { Some((name.split_at(dot).0, name.split_at(dot + 1).1)) } else { None }
}

/// Checks that a registry whose commands are asked for has room for some.
pub const fn validate_commands<R: Declared>() {
    if !has_room::<u8, R::CommandBytes>() {
        let name = R::DECLARATION.name;
        fail(&["`", name, "` has no room for commands; give its declaration a size in bytes, as in `commands: 1024`"]);
    }
}

/// Whether a queue over this store can hold anything.
pub const fn has_room<T, S: Store<T>>() -> bool {
    !matches!(S::LIMIT, Some(0))
}

/// Checks that a relation is rewound and saved: left out, its links would dangle.
#[track_caller]
pub const fn relation(name: &str, transient: bool) {
    if transient {
        fail(&[
            "the relation `",
            name,
            "` cannot be `#[transient]`; remove that, or keep a handle in a transient component",
        ]);
    }
}

/// Has a component's hooks checked with its declaration, whether or not they ever run.
pub const fn hooks<R: Declared, T: ComponentOf<R>>() {
    _ = T::HOOKS.any;
}
