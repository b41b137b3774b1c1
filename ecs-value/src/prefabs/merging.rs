//! From entries to shapes: prefabs whose values are still trees, and which share what they inherit.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::budget::Budget;
use super::entries::{Entry, Mark, Outline, Removal, Setting};
use super::error::add_patch_hint;
use super::{MOST_LEVELS, PrefabError};
use crate::{Error, Names, Replay, Suggestion, Value, complete};

const MOST_ENTITIES: usize = 1 << 16;

/// One entity of a prefab, with those under it.
#[derive(Clone, Default)]
pub struct Shape<'a> {
    pub parts: Vec<Rc<Part>>,
    pub children: Vec<(Option<&'a str>, Rc<Shape<'a>>)>,
    /// What it has lost, and to which text. A mod may take from a base what those that extend it do without.
    lost: BTreeMap<&'a Removal, usize>,
    descendants: usize,
    /// How many links lie between it and its deepest descendant.
    depth: usize,
}

/// A component's value.
pub struct Part {
    pub component: usize,
    pub value: Value,
    /// Where it was set last.
    pub mark: Mark,
    /// An error does not count if a later text mends it.
    pub checked: Result<(), Error>,
}

pub struct Merger<'a> {
    pub outline: &'a Outline,
    pub name_of: fn(usize) -> &'static str,
    /// Deserializes the component with an id.
    pub check: fn(usize, Replay<'_>) -> Result<(), Error>,
    pub budget: &'a Budget,
    pub shapes: BTreeMap<&'a str, Rc<Shape<'a>>>,
}

impl<'a> Merger<'a> {
    /// Those that it extends have been merged.
    pub fn merge(&mut self, name: &'a str) -> Result<Rc<Shape<'a>>, PrefabError> {
        let base = self.outline.base_of(name).map(|(base, _)| self.shapes[base.as_str()].clone());
        let patch = |shape, entry| self.patch(shape, entry);
        let shape = self.outline.names[name].iter().try_fold(base.unwrap_or_default(), patch)?;
        self.budget.spend(1 + shape.descendants, 0, self.outline.mark_of(name))?;
        self.shapes.insert(name, shape.clone());
        Ok(shape)
    }

    fn patch(&self, base: Rc<Shape<'a>>, entry: &'a Entry) -> Result<Rc<Shape<'a>>, PrefabError> {
        if entry.without.is_none() && entry.settings.is_empty() && entry.children.is_none() {
            return Ok(base);
        }
        let mut shape = Rc::unwrap_or_clone(base);
        let copied = size_of_val(&shape.parts[..]) + size_of_val(&shape.children[..]) + 32 * shape.lost.len();
        self.budget.spend(0, copied, entry.mark)?;
        self.remove(&mut shape, entry.without.as_deref().unwrap_or_default())?;
        entry.settings.iter().try_for_each(|setting| self.set(&mut shape, setting))?;
        if let Some((children, mark)) = &entry.children {
            self.patch_children(&mut shape, children, *mark)?;
        }
        let below = || shape.children.iter().map(|child| &child.1);
        let descendants = below().fold(0_usize, |sum, child| sum.saturating_add(1 + child.descendants));
        let depth = below().map(|child| 1 + child.depth).max().unwrap_or(0);
        if depth >= MOST_LEVELS {
            return Err(entry.mark.error(format_args!("children are nested past {MOST_LEVELS} levels")));
        } else if descendants >= MOST_ENTITIES {
            return Err(entry.mark.error("it has more than 65,536 entities; split it"));
        }
        Ok(Rc::new(Shape { descendants, depth, ..shape }))
    }

    fn remove(&self, shape: &mut Shape<'a>, without: &'a [(Removal, Mark)]) -> Result<(), PrefabError> {
        if without.is_empty() {
            return Ok(());
        }
        let mut ids: BTreeSet<_> = shape.children.iter().filter_map(|child| child.0).collect();
        for (removal, mark) in without {
            let is_there = match removal {
                Removal::Component(id) => shape.parts.extract_if(.., |part| part.component == *id).count() != 0,
                Removal::Child(id) => ids.remove(id.as_str()),
                Removal::Children => {
                    shape.children.clear();
                    true
                }
            };
            let was_taken = |lost| shape.lost.get(lost).is_some_and(|&text| text != mark.text);
            match removal {
                _ if is_there => _ = shape.lost.insert(removal, mark.text),
                Removal::Component(id) if !was_taken(removal) => {
                    let name = (self.name_of)(*id);
                    return Err(mark.error(format_args!("`{name}` is not inherited; take it out of `without`")));
                }
                Removal::Child(id) if !was_taken(removal) && !was_taken(&Removal::Children) => {
                    let (known, suggestion) = (Names(ids.iter().copied()), Suggestion(id, ids.iter().copied()));
                    return Err(
                        mark.error(format_args!("it inherits no child `{id}`; the ids are {known}{suggestion}"))
                    );
                }
                _ => {}
            }
        }
        shape.children.retain(|child| child.0.is_none_or(|id| ids.contains(id)));
        Ok(())
    }

    fn set(&self, shape: &mut Shape<'a>, setting: &'a Setting) -> Result<(), PrefabError> {
        let &Setting { component, ref value, mark } = setting;
        let inherited =
            shape.parts.iter().position(|part| part.component == component).map(|at| shape.parts.remove(at));
        let own = match value {
            Ok(value) => value.clone(),
            Err(removal) => {
                shape.lost.extend(inherited.map(|_| (removal, mark.text)));
                return Ok(());
            }
        };
        let mut value = inherited.map_or(Value::Unit, |part| part.value.clone());
        value.merge(own);
        self.budget.spend(0, value.bytes(), mark)?;
        let checked = complete(&|replay| (self.check)(component, replay), &mut value);
        shape.parts.push(Rc::new(Part { component, value, mark, checked }));
        Ok(())
    }

    fn patch_children(&self, shape: &mut Shape<'a>, children: &'a [Entry], mark: Mark) -> Result<(), PrefabError> {
        if children.is_empty() && !shape.children.is_empty() {
            let ids: Option<Vec<_>> = shape.children.iter().map(|child| Some(format!("\"@{}\"", child.0?))).collect();
            let without = ids.filter(|ids| ids.len() <= 4).map_or(String::from("\"children\""), |ids| ids.join(", "));
            return Err(mark.error(format_args!(
                "`children = []` does not remove inherited children; write `without = [{without}]`, or leave it out"
            )));
        }
        let places: BTreeMap<_, usize> =
            shape.children.iter().zip(0..).filter_map(|(c, at)| Some((c.0?, at))).collect();
        for child in children {
            let (id, place) = (child.id.as_deref(), child.id.as_deref().and_then(|id| places.get(id).copied()));
            let base = match (&child.extends, place) {
                (Some((base, _)), _) => self.shapes[base.as_str()].clone(),
                (None, Some(at)) => shape.children[at].1.clone(),
                (None, None) => Rc::default(),
            };
            let patched = match (id, place, &child.extends) {
                (Some(new), None, None) => (id, self.add_child(child, new, &places)?),
                _ => (id, self.patch(base, child)?),
            };
            match place {
                Some(at) => shape.children[at] = patched,
                None => shape.children.push(patched),
            }
        }
        Ok(())
    }

    /// A child with an id that is not inherited.
    fn add_child(
        &self,
        entry: &'a Entry,
        id: &str,
        inherited: &BTreeMap<&str, usize>,
    ) -> Result<Rc<Shape<'a>>, PrefabError> {
        let ids = || inherited.keys().copied();
        let mut shape = self.patch(Rc::default(), entry).map_err(|error| error.perhaps_patching(id, ids()))?;
        for part in Rc::make_mut(&mut shape).parts.iter_mut().filter_map(Rc::get_mut) {
            if let Err(Error(message)) = &mut part.checked {
                add_patch_hint(message, id, ids());
            }
        }
        Ok(shape)
    }
}
