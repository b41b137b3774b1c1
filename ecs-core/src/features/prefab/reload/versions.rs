//! What has changed in one prefab.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::census::{above, is_within};
use crate::declare::Declared;
use crate::features::blueprint::capture_component;
use crate::features::prefab::set::NamedPrefab;
use crate::state::Signature;

/// The change of each node that the old prefab has, by path. It is `None` if the node is gone.
pub type Changes<'a, R> = BTreeMap<&'a str, Option<Change<R>>>;

pub struct Change<R: Declared> {
    /// The node's positions.
    pub old: usize,
    pub new: usize,
    pub added: Signature<R>,
    pub removed: Signature<R>,
    /// The components that both have, if their values differ or may name other entities.
    pub changed: Signature<R>,
    /// If any child is new: the position of each, and whether it is.
    pub children: Vec<(usize, bool)>,
}

pub fn changes<'a, R: Declared>(old: &'a NamedPrefab<R>, new: &NamedPrefab<R>) -> Changes<'a, R> {
    let before: BTreeMap<_, _> = old.origins.iter().map(|origin| origin.path()).zip(0..).collect();
    let after: BTreeMap<_, _> = new.origins.iter().map(|origin| origin.path()).zip(0..).collect();
    let mut children = alloc::vec![Vec::new(); new.origins.len()];
    for (at, path) in new.origins.iter().map(|origin| origin.path()).enumerate().skip(1) {
        children[after[above(path)]].push((at, !before.contains_key(path)));
    }
    let mut change = |path: &str, old_at: usize| {
        let new_at: usize = *after.get(path)?;
        let (old, new) = (&old.prefab.nodes[old_at], &new.prefab.nodes[new_at]);
        let (mut added, mut removed) = (new.blueprint.signature(), old.blueprint.signature());
        let mut changed = Signature::EMPTY;
        for id in old.blueprint.signature().ids().filter(|&id| new.blueprint.signature().ids().any(|has| has == id)) {
            let [before, after] = [old, new].map(|node| capture_component(&node.blueprint, id));
            changed.set_id(id, before != after || old.has_handles || new.has_handles);
            added.set_id(id, false);
            removed.set_id(id, false);
        }
        let mut children = core::mem::take(&mut children[new_at]);
        if !children.iter().any(|child| child.1) {
            children.clear();
        }
        Some(Change { old: old_at, new: new_at, added, removed, changed, children })
    };
    before.iter().map(|(&path, &at)| (path, change(path, at))).collect()
}

/// The positions of a node and of all under it.
pub fn subtree<R: Declared>(named: &NamedPrefab<R>, top: usize) -> impl Iterator<Item = usize> {
    (top..named.origins.len()).take_while(move |&at| is_within(named.origins[at].path(), named.origins[top].path()))
}
