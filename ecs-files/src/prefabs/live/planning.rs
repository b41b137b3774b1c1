//! What a reload will do to each entity. Nothing here changes the registry.

use std::collections::{BTreeMap, BTreeSet};

use ecs_core::tools::prefabs::{
    NamedPrefab, add_origin, capture_component, clone_value, fits, ids, latest, map_handles, replay_component,
    target_of, value_of,
};
use ecs_registry::{Blueprint, Entity, Prefabs, ReadsPrefabs, Registry};
use ecs_value::{Notes, Replay};

use super::census::Census;
use super::versions::{Change, changes, subtree};

/// The name of a prefab, and why its entities cannot follow it.
type Refusal<'a> = (&'a str, String);

pub struct Plan<'a, R: Registry> {
    /// The children that their prefabs no longer have.
    pub gone: Vec<Entity>,
    pub edits: Vec<Edit<'a, R>>,
}

pub struct Edit<'a, R: Registry> {
    pub entity: Entity,
    /// Its new prefab.
    pub named: &'a NamedPrefab<R>,
    pub removed: Vec<usize>,
    pub values: NewValues<R>,
    /// Each after its parent, and with the sibling that it goes before, if that exists already.
    pub births: Vec<(NewValues<R>, Option<Entity>)>,
}

/// Values of the node at a position. They may still hold placeholders.
pub struct NewValues<R: Registry> {
    pub position: usize,
    pub blueprint: Blueprint<R>,
}

fn held(registry: &impl Registry, entity: Entity) -> BTreeSet<usize> {
    registry.signature(entity).into_iter().flat_map(ids).collect()
}

impl<'a, R: Registry + ReadsPrefabs> Plan<'a, R> {
    pub fn new(registry: &R, census: &Census, old: &Prefabs<R>, new: &'a Prefabs<R>) -> Result<Self, Refusal<'a>> {
        let (mut plan, mut known) = (Self { gone: Vec::new(), edits: Vec::new() }, BTreeMap::new());
        for (&entity, member) in &census.members {
            let name = member.origin.name();
            let (Some(old), Some(new)) = (latest(old, name), latest(new, name)) else { continue };
            if R::COMPONENT_CAPTURE_FN.is_none() {
                let fix = "derive `Serialize` for each component or mark it `#[transient]`, or drop `FromPrefab`";
                return Err((new.origins()[0].name(), format!("a reload cannot compare its entities' fields; {fix}")));
            }
            match known.entry(name).or_insert_with(|| changes(old, new)).get(member.origin.path()) {
                Some(Some(change)) => plan.edits.extend(Planner { registry, census, entity, old, new, change }.edit()),
                Some(None) => plan.gone.push(entity),
                None => {}
            }
        }
        Ok(plan)
    }

    /// What goes makes room for what comes.
    pub fn check_room(&self, registry: &R) -> Result<(), Refusal<'a>> {
        // By component, or `None` for entities: how many more there will be, and a prefab that wants them.
        let mut needs = BTreeMap::<Option<usize>, (usize, &str)>::new();
        for edit in &self.edits {
            let had = held(registry, edit.entity);
            let added = ids(edit.values.blueprint.signature()).filter(|id| !had.contains(id)).map(Some);
            let born = edit.births.iter().flat_map(|birth| ids(birth.0.blueprint.signature()).map(Some).chain([None]));
            added.chain(born).for_each(|id| needs.entry(id).or_insert((0, edit.named.origins()[0].name())).0 += 1);
        }
        let gone = self.gone.iter().flat_map(|&entity| held(registry, entity).into_iter().map(Some).chain([None]));
        for id in gone.chain(self.edits.iter().flat_map(|edit| edit.removed.iter().copied().map(Some))) {
            needs.entry(id).and_modify(|need| need.0 = need.0.saturating_sub(1));
        }
        needs.into_iter().try_for_each(|(id, (more, name))| {
            fits(registry, id, more).map_err(|error| (name, format!("what its entities gain does not fit: {error}")))
        })
    }
}

/// Plans for one entity.
struct Planner<'a, 'p, R: Registry> {
    registry: &'p R,
    census: &'p Census,
    entity: Entity,
    old: &'p NamedPrefab<R>,
    new: &'a NamedPrefab<R>,
    change: &'p Change,
}

impl<'a, R: Registry + ReadsPrefabs> Planner<'a, '_, R> {
    fn edit(&self) -> Option<Edit<'a, R>> {
        let (change, held, mut blueprint) = (self.change, held(self.registry, self.entity), Blueprint::new());
        for &id in change.added.iter().filter(|id| !held.contains(id)) {
            clone_value(self.new.node(change.new).0, id, &mut blueprint);
        }
        change.changed.iter().filter(|id| held.contains(id)).for_each(|&id| _ = self.update(id, &mut blueprint));
        let removed: Vec<_> = change.removed.iter().copied().filter(|id| held.contains(id)).collect();
        let births = self.births();
        let is_idle = ids(blueprint.signature()).next().is_none() && removed.is_empty() && births.is_empty();
        let values = NewValues { position: change.new, blueprint };
        (!is_idle).then_some(Edit { entity: self.entity, named: self.new, removed, values, births })
    }

    /// A clone of one value of a node, in which the entities that exist have their handles.
    fn value_in(&self, named: &NamedPrefab<R>, position: usize, id: usize) -> Blueprint<R> {
        let mut blueprint = Blueprint::new();
        clone_value(named.node(position).0, id, &mut blueprint);
        map_handles(&mut blueprint, &mut |handle| {
            let origin = target_of(handle, position).and_then(|target| named.origins().get(target));
            origin.and_then(|origin| self.census.find(self.entity, origin.path())).unwrap_or(handle)
        });
        blueprint
    }

    /// Adds the entity's new value of a component, if it gets one. A mixture that its type refuses leaves it as it is.
    fn update(&self, id: usize, into: &mut Blueprint<R>) -> Option<()> {
        let old = capture_component(&self.value_in(self.old, self.change.old, id), id)?;
        let new = capture_component(&self.value_in(self.new, self.change.new, id), id)?;
        let live = capture_component(&value_of(self.registry, self.entity, id), id)?;
        let mut mixed = live.clone();
        mixed.update(&old, &new);
        if mixed == live {
            return None;
        } else if mixed == new {
            clone_value(self.new.node(self.change.new).0, id, into);
            return Some(());
        }
        replay_component(into, id, Replay::new(&mixed, &Notes::default())).ok()
    }

    fn births(&self) -> Vec<(NewValues<R>, Option<Entity>)> {
        let Some(relation) = self.census.members[&self.entity].relation else { return Vec::new() };
        let (mut subtrees, mut next) = (Vec::new(), None);
        for &(top, is_new) in self.change.children.iter().rev() {
            match self.census.child(self.entity, &self.new.origins()[top]) {
                None if is_new => subtrees.push((top, next)),
                existing => next = existing.or(next),
            }
        }
        let birth = |position: usize, before| {
            let mut blueprint = self.new.node(position).0.clone();
            add_origin(&mut blueprint, self.new.origins()[position].clone(), relation);
            (NewValues { position, blueprint }, before)
        };
        let all = |(top, next): (usize, Option<Entity>)| {
            subtree(self.new, top).map(move |at| (at, next.filter(|_| at == top)))
        };
        subtrees.into_iter().rev().flat_map(all).map(|(position, before)| birth(position, before)).collect()
    }
}
