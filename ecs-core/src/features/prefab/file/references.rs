//! `"@turret"`: a handle that names another entity of the same prefab.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::{Cell, OnceCell, RefCell};

use ecs_value::{Error, Names, Notes, Replay, Suggestion};

use super::ReplayFn;
use super::merging::{Part, Shape};
use crate::base::entity::Entity;
use crate::declare::Declared;
use crate::features::blueprint::Blueprint;
use crate::features::prefab::handles::{map_handles, placeholder, target_of};
use crate::features::prefab::tree::Node;
use crate::state::Signature;

/// The entities of a shape, depth first.
pub struct Layout<'a> {
    pub slots: Vec<Slot<'a>>,
    ids: OnceCell<Ids<'a>>,
}

pub struct Slot<'a> {
    pub shape: &'a Shape<'a>,
    pub id: Option<&'a str>,
    pub parent: Option<usize>,
    pub depth: u32,
    /// The position after its last descendant.
    end: usize,
}

struct Ids<'a> {
    by_parent: BTreeMap<(usize, &'a str), usize>,
    all: BTreeSet<(&'a str, usize)>,
}

impl<'a> Layout<'a> {
    pub fn of(shape: &'a Shape<'a>) -> Self {
        let mut layout = Self { slots: Vec::new(), ids: OnceCell::new() };
        layout.add(Slot { shape, id: None, parent: None, depth: 0, end: 0 });
        layout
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

    /// The placeholder for a path of ids, as the entity at `from` holds it.
    pub fn find(&self, from: usize, path: &str) -> Result<Entity, Error> {
        let mut at = from;
        for (step, id) in path.split('/').enumerate() {
            let found = match id {
                ".." => self.slots[at].parent,
                _ if step == 0 => self.nearest(from, id)?,
                _ => self.ids().by_parent.get(&(at, id)).copied(),
            };
            at = found.ok_or_else(|| {
                let ids: BTreeSet<_> = self.ids().all.iter().map(|found| found.0).collect();
                let (names, suggestion) = (Names(ids.iter().copied()), Suggestion(id, ids.iter().copied()));
                Error::new(format_args!("`@{path}` names no child; the ids are {names}{suggestion}"))
            })?;
        }
        Ok(placeholder(from, at))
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

fn path_in(text: &str) -> Option<&str> {
    text.strip_prefix('@').filter(|path| !path.is_empty())
}

fn is_mapped<R: Declared>(id: usize) -> bool {
    let mapped = &mut { Signature::<R>::EMPTY };
    each_component!(|mapped: &mut Signature<R>| mapped.set::<T>(T::ABILITIES.map.is_some()));
    mapped.ids().any(|one| one == id)
}

/// Deserializes a component and drops it, with any handle in the place of each reference.
pub fn check<R: Declared>(replay: ReplayFn<R>, id: usize, from: Replay<'_>) -> Result<(), Error> {
    let any = |text: &str| (path_in(text).is_some() && is_mapped::<R>(id)).then(|| Entity::DANGLING.to_string());
    replay(&mut Blueprint::new(), id, from.with_handles(&any)).map_err(explain)
}

fn explain(error: Error) -> Error {
    let message = error.to_string();
    match message.split_once(", expected an entity") {
        Some((found, _)) if found.contains("\"@") => {
            Error::new(format_args!("{found}: only a handle that the component's `MapEntities` maps can name a child"))
        }
        Some((found, _)) => Error::new(format_args!("{found}, expected an entity: a child's id, as in \"@turret\"")),
        None => error,
    }
}

/// Gives a node a component, and returns roughly what that allocated.
///
/// Where serde buffers a value, nothing says which texts are handles. So each reference is tried as one, and is left
/// as a text if `MapEntities` does not then show it.
pub fn replay_part<R: Declared>(
    replay: ReplayFn<R>,
    node: &mut Node<R>,
    part: &Part,
    find: &dyn Fn(&str) -> Result<Entity, Error>,
) -> Result<usize, Error> {
    let run = |into: &mut Blueprint<R>, handle: &dyn Fn(usize, &str) -> Option<Entity>| {
        let (notes, count) = (Notes::default(), Cell::new(0));
        let handles = |text: &str| {
            let path = path_in(text).filter(|_| is_mapped::<R>(part.component))?;
            Some(handle(count.replace(count.get() + 1), path)?.to_string())
        };
        replay(into, part.component, Replay::new(&part.value, &notes).with_handles(&handles)).map_err(explain)?;
        Ok(notes.bytes())
    };

    let (mut trial, paths) = (Blueprint::new(), RefCell::new(Vec::<String>::new()));
    let bytes = run(&mut trial, &|number, path| {
        paths.borrow_mut().push(path.into());
        Some(placeholder(0, number))
    })?;
    let paths = paths.into_inner();
    if paths.is_empty() {
        node.blueprint.absorb(&mut trial);
        return Ok(bytes);
    }
    let mut shown = BTreeSet::new();
    map_handles(&mut trial, &mut |handle| {
        shown.extend(target_of(handle, 0).filter(|&number| number < paths.len()));
        handle
    });
    let found = shown.into_iter().map(|number| Ok((number, find(&paths[number])?)));
    let found: BTreeMap<_, _> = found.collect::<Result<_, Error>>()?;
    node.has_handles |= !found.is_empty();
    run(&mut node.blueprint, &|number, _| found.get(&number).copied())
}
