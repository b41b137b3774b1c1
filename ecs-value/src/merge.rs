//! Two ways to combine values of one type.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::Value;
use crate::value::by_key;

impl Value {
    /// Takes what `patch` says, and keeps the other fields and keys, at any depth. Lists and variants are replaced
    /// whole, and an empty map empties it.
    pub fn merge(&mut self, patch: Self) {
        match (self, patch) {
            (Self::Option(Some(own)), Self::Option(Some(patch))) => own.merge(*patch),
            (Self::Struct(own), Self::Struct(patch)) => {
                for (name, value) in patch {
                    match own.iter_mut().find(|field| field.0 == name) {
                        Some(field) => field.1.merge(value),
                        None => own.push((name, value)),
                    }
                }
            }
            // A struct with flattened fields is a map, unless it is empty.
            (Self::Map { .. }, Self::Struct(patch)) if patch.is_empty() => {}
            (Self::Map { entries, len }, Self::Map { entries: patch, .. }) if !patch.is_empty() => {
                merge_entries(entries, patch);
                *len = entries.len();
            }
            // `complete` found that this flattened field is a struct.
            (Self::Map { entries, len }, Self::Untyped { value, .. }) if matches!(*value, Self::Map { .. }) => {
                let Self::Map { entries: patch, .. } = *value else { unreachable!() };
                merge_entries(entries, patch.into_iter().map(|(key, value)| (key, value.unchecked())).collect());
                *len = entries.len();
            }
            (own, patch) => *own = patch,
        }
    }

    /// Gives each field that still has its value in `old` the one in `new`. All three are captures.
    pub fn update(&mut self, old: &Self, new: &Self) {
        if old == new {
            return;
        }
        if self == old {
            return self.clone_from(new);
        }
        match (self, old, new) {
            (Self::Option(Some(own)), Self::Option(Some(old)), Self::Option(Some(new))) => own.update(old, new),
            (
                Self::Variant { name, content, .. },
                Self::Variant { name: old_name, content: old, .. },
                Self::Variant { name: new_name, content: new, .. },
            ) if name == old_name && name == new_name => content.update(old, new),
            (
                Self::List { items, growable: false, .. },
                Self::List { items: old, .. },
                Self::List { items: new, .. },
            ) => items.iter_mut().zip(old.iter().zip(new)).for_each(|(own, (old, new))| own.update(old, new)),
            (Self::Struct(own), Self::Struct(old), Self::Struct(new)) => {
                let [before, after] =
                    [old, new].map(|fields| fields.iter().map(|(name, value)| (*name, value)).collect());
                update_entries(own, new, &before, after, |name| *name);
            }
            (Self::Map { entries, len }, Self::Map { entries: old, .. }, Self::Map { entries: new, .. }) => {
                update_entries(entries, new, &by_key(old), by_key(new), Self::key);
                *len = entries.len();
            }
            _ => {}
        }
    }
}

fn merge_entries(own: &mut Vec<(Value, Value)>, patch: Vec<(Value, Value)>) {
    let places: BTreeMap<_, _> = own.iter().enumerate().map(|(at, (key, _))| (key.key(), at)).collect();
    // A flattened enum takes the first key that names a variant, so new flattened fields go in front.
    let mut front = Vec::new();
    for (key, value) in patch {
        match places.get(&key.key()) {
            Some(&at) => own[at].1.merge(value),
            None if matches!(value, Value::Untyped { checked: false, .. }) => front.push((key, value)),
            None => own.push((key, value)),
        }
    }
    front.append(own);
    *own = front;
}

/// Keys come and go too. `before` and `after` index the old and the new entries.
fn update_entries<K: Clone, Id: Ord>(
    own: &mut Vec<(K, Value)>,
    new: &[(K, Value)],
    before: &BTreeMap<Id, &Value>,
    mut after: BTreeMap<Id, &Value>,
    id: impl Fn(&K) -> Id,
) {
    own.retain_mut(|(key, value)| {
        let id = id(key);
        match (before.get(&id), after.remove(&id)) {
            (Some(&old), None) => return value != old,
            (Some(old), Some(new)) => value.update(old, new),
            (None, _) => {}
        }
        true
    });
    let is_added = |id: Id| after.contains_key(&id) && !before.contains_key(&id);
    own.extend(new.iter().filter(|(key, _)| is_added(id(key))).cloned());
}
