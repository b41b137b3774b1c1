//! `"@turret"`: a handle that names another entity of the same prefab.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use ecs_value::{Error, Notes, Replay, Value};

use super::ReadsPrefabs;
use crate::base::entity::Entity;
use crate::declare::Declared;
use crate::features::blueprint::{Blueprint, replay_component};
use crate::features::prefab::handles::{map_handles, placeholder, target_of};
use crate::features::prefab::tree::Node;
use crate::state::Signature;

fn path_in(text: &str) -> Option<&str> {
    text.strip_prefix('@').filter(|path| !path.is_empty())
}

fn is_mapped<R: Declared>(id: usize) -> bool {
    let mapped = &mut { Signature::<R>::EMPTY };
    each_component!(|mapped: &mut Signature<R>| mapped.set::<T>(T::ABILITIES.map.is_some()));
    mapped.contains_id(id)
}

/// Deserializes a component and drops it, with any handle in the place of each reference.
pub fn check<R: ReadsPrefabs>(id: usize, from: Replay<'_>) -> Result<(), Error> {
    let any = |text: &str| (path_in(text).is_some() && is_mapped::<R>(id)).then(|| Entity::DANGLING.to_string());
    replay_component(&mut Blueprint::<R>::new(), id, from.with_handles(&any)).map_err(explain)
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
pub fn replay_value<R: ReadsPrefabs>(
    node: &mut Node<R>,
    id: usize,
    value: &Value,
    find: &dyn Fn(&str) -> Result<Entity, Error>,
) -> Result<usize, Error> {
    let run = |into: &mut Blueprint<R>, handle: &dyn Fn(usize, &str) -> Option<Entity>| {
        let (notes, count) = (Notes::default(), Cell::new(0));
        let handles = |text: &str| {
            let path = path_in(text).filter(|_| is_mapped::<R>(id))?;
            Some(handle(count.replace(count.get() + 1), path)?.to_string())
        };
        replay_component(into, id, Replay::new(value, &notes).with_handles(&handles)).map_err(explain)?;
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
