//! A merged prefab, as it is shown to the registry that builds it.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cell::OnceCell;

use super::PrefabError;
use super::budget::Budget;
use super::entries::Mark;
use super::merging::Shape;
use crate::{Error, Names, Suggestion, Value};

/// The entities of a prefab, depth first.
pub struct Layout<'a> {
    slots: Vec<Slot<'a>>,
    ids: OnceCell<Ids<'a>>,
    name_of: fn(usize) -> &'static str,
    budget: &'a Budget,
    /// That of the prefab's name.
    mark: Mark,
}

struct Slot<'a> {
    shape: &'a Shape<'a>,
    id: Option<&'a str>,
    parent: Option<usize>,
    depth: u32,
    /// The position after its last descendant.
    end: usize,
}

struct Ids<'a> {
    by_parent: BTreeMap<(usize, &'a str), usize>,
    all: BTreeSet<(&'a str, usize)>,
}

impl<'a> Layout<'a> {
    pub(super) fn of(
        shape: &'a Shape<'a>,
        entity_bytes: usize,
        name_of: fn(usize) -> &'static str,
        budget: &'a Budget,
        mark: Mark,
    ) -> Result<Self, PrefabError> {
        let mut layout = Self { slots: Vec::new(), ids: OnceCell::new(), name_of, budget, mark };
        layout.add(Slot { shape, id: None, parent: None, depth: 0, end: 0 });
        budget.spend(0, layout.slots.len().saturating_mul(entity_bytes), mark).map(|()| layout)
    }

    /// How many links lie between each entity and the root.
    pub fn depths(&self) -> impl ExactSizeIterator<Item = u32> {
        self.slots.iter().map(|slot| slot.depth)
    }

    /// Shows each component of the entity at a position to `build`, which returns roughly what it allocated.
    pub fn each_value(
        &self,
        position: usize,
        build: &mut dyn FnMut(usize, &Value) -> Result<usize, Error>,
    ) -> Result<(), PrefabError> {
        self.slots[position].shape.parts.iter().try_for_each(|part| {
            let built = part.checked.clone().and_then(|()| build(part.component, &part.value));
            let name = (self.name_of)(part.component);
            let bytes = built.map_err(|error| part.mark.error(format_args!("`{name}`: {error}")))?;
            self.budget.spend(0, bytes, self.mark)
        })
    }

    /// The ids that lead down to each entity, as in `turret/#0`. Each will be kept with `more` bytes.
    pub fn paths(&self, more: usize) -> Result<Vec<String>, PrefabError> {
        let (mut paths, mut unnamed) = (Vec::<String>::with_capacity(self.slots.len()), vec![0; self.slots.len()]);
        for slot in &self.slots {
            let path = slot.parent.map_or(String::new(), |parent| {
                let above = &paths[parent];
                let slash = if above.is_empty() { "" } else { "/" };
                let Some(id) = slot.id else {
                    unnamed[parent] += 1;
                    return format!("{above}{slash}#{}", unnamed[parent] - 1);
                };
                format!("{above}{slash}{id}")
            });
            self.budget.spend(0, more + path.capacity(), self.mark)?;
            paths.push(path);
        }
        Ok(paths)
    }

    fn add(&mut self, slot: Slot<'a>) {
        let (at, shape, depth) = (self.slots.len(), slot.shape, slot.depth + 1);
        self.slots.push(slot);
        for (id, shape) in &shape.children {
            self.add(Slot { shape, id: *id, parent: Some(at), depth, end: 0 });
        }
        self.slots[at].end = self.slots.len();
    }

    fn ids(&self) -> &Ids<'a> {
        self.ids.get_or_init(|| {
            let named = || self.slots.iter().zip(0..).filter_map(|(slot, at)| Some((slot.parent?, slot.id?, at)));
            Ids {
                by_parent: named().map(|(parent, id, at)| ((parent, id), at)).collect(),
                all: named().map(|(_, id, at)| (id, at)).collect(),
            }
        })
    }

    /// The position that a path of ids leads to, from the entity at `from`.
    pub fn find(&self, from: usize, path: &str) -> Result<usize, Error> {
        let mut at = from;
        for (step, id) in path.split('/').enumerate() {
            let found = match id {
                ".." => self.slots[at].parent,
                _ if step == 0 => self.nearest(from, id)?,
                _ => self.ids().by_parent.get(&(at, id)).copied(),
            };
            at = found.ok_or_else(|| {
                if id == ".." {
                    return Error::new(format_args!("`@{path}` leads above the root; write it where this is a child"));
                }
                let ids: BTreeSet<_> = self.ids().all.iter().map(|found| found.0).collect();
                let (names, suggestion) = (Names(ids.iter().copied()), Suggestion(id, ids.iter().copied()));
                let fix = "to drop an inherited handle, list its component under `without`";
                Error::new(format_args!("`@{path}` names no child ({fix}); the ids are {names}{suggestion}"))
            })?;
        }
        Ok(at)
    }

    /// The entity with an id that is a child of `from`, or else its only such descendant, or else the same for its
    /// parent, and so on.
    fn nearest(&self, from: usize, id: &str) -> Result<Option<usize>, Error> {
        let ids = self.ids();
        for scope in core::iter::successors(Some(from), |&at| self.slots[at].parent) {
            let mut below = ids.all.range((id, scope + 1)..(id, self.slots[scope].end)).map(|found| found.1);
            match (ids.by_parent.get(&(scope, id)), below.next(), below.next()) {
                (Some(&at), ..) | (None, Some(at), None) => return Ok(Some(at)),
                (None, Some(_), Some(_)) => {
                    return Err(Error::new(format_args!("several children are `{id}`; write a path, `@parent/{id}`")));
                }
                (None, None, _) => {}
            }
        }
        Ok(None)
    }
}
