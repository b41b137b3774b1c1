//! What has changed in one prefab.

use std::collections::{BTreeMap, BTreeSet};

use ecs_core::tools::prefabs::{NamedPrefab, capture_component, ids};
use ecs_registry::Registry;

use super::census::{above, is_within};

/// The change of each node that the old prefab has, by path. It is `None` if the node is gone.
pub type Changes<'a> = BTreeMap<&'a str, Option<Change>>;

pub struct Change {
    /// The node's positions.
    pub old: usize,
    pub new: usize,
    pub added: Vec<usize>,
    pub removed: Vec<usize>,
    /// The components that both have, if their values differ or may name other entities.
    pub changed: Vec<usize>,
    /// If any child is new: the position of each, and whether it is.
    pub children: Vec<(usize, bool)>,
}

pub fn changes<'a, R: Registry>(old: &'a NamedPrefab<R>, new: &NamedPrefab<R>) -> Changes<'a> {
    let before: BTreeMap<_, _> = old.origins().iter().map(|origin| origin.path()).zip(0..).collect();
    let after: BTreeMap<_, _> = new.origins().iter().map(|origin| origin.path()).zip(0..).collect();
    let mut children = vec![Vec::new(); new.origins().len()];
    for (at, path) in new.origins().iter().map(|origin| origin.path()).enumerate().skip(1) {
        children[after[above(path)]].push((at, !before.contains_key(path)));
    }
    let mut change = |path: &str, old_at: usize| {
        let new_at: usize = *after.get(path)?;
        let [(old, had_handles), (new, has_handles)] = [old.node(old_at), new.node(new_at)];
        let [had, has] = [old, new].map(|values| BTreeSet::from_iter(ids(values.signature())));
        let differs =
            |&id: &usize| had_handles || has_handles || capture_component(old, id) != capture_component(new, id);
        let changed = had.intersection(&has).copied().filter(differs).collect();
        let [added, removed] = [&has - &had, &had - &has].map(Vec::from_iter);
        let mut children = std::mem::take(&mut children[new_at]);
        if !children.iter().any(|child| child.1) {
            children.clear();
        }
        Some(Change { old: old_at, new: new_at, added, removed, changed, children })
    };
    before.iter().map(|(&path, &at)| (path, change(path, at))).collect()
}

/// The positions of a node and of all under it.
pub fn subtree<R: Registry>(named: &NamedPrefab<R>, top: usize) -> impl Iterator<Item = usize> {
    (top..named.origins().len())
        .take_while(move |&at| is_within(named.origins()[at].path(), named.origins()[top].path()))
}
