//! What a reload will do to each entity. Nothing here changes the registry.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use ecs_value::{Notes, Replay};

use super::census::Census;
use super::versions::{Change, changes, subtree};
use crate::base::entity::Entity;
use crate::declare::Declared;
use crate::features::blueprint::{Blueprint, capture_component};
use crate::features::prefab::handles::{map_handles, target_of};
use crate::features::prefab::set::NamedPrefab;
use crate::features::prefab::{FromPrefab, PrefabError, PrefabReader, Prefabs};
use crate::state::stores::column;
use crate::state::{Core, Signature};

pub struct Plan<'a, R: Declared> {
    /// The children that their prefabs no longer have.
    pub gone: Vec<Entity>,
    pub edits: Vec<Edit<'a, R>>,
}

pub struct Edit<'a, R: Declared> {
    pub entity: Entity,
    /// Its new prefab.
    pub named: &'a NamedPrefab<R>,
    pub removed: Signature<R>,
    pub values: NewValues<R>,
    /// Each after its parent, and with the sibling that it goes before, if that exists already.
    pub births: Vec<(NewValues<R>, Option<Entity>)>,
}

/// Values of the node at a position. They may still hold placeholders.
pub struct NewValues<R: Declared> {
    pub position: usize,
    pub blueprint: Blueprint<R>,
}

impl<'a, R: Declared> Plan<'a, R> {
    pub fn new(
        core: &Core<R>,
        census: &Census,
        old: &Prefabs<R>,
        new: &'a Prefabs<R>,
        reader: &PrefabReader<R>,
    ) -> Result<Self, PrefabError> {
        let (mut plan, mut known) = (Self { gone: Vec::new(), edits: Vec::new() }, BTreeMap::new());
        for (&entity, member) in &census.members {
            let name = member.from.name();
            let (Some(old), Some(new)) = (old.latest(name), new.latest(name)) else { continue };
            if R::COMPONENT_CAPTURE_FN.is_none() {
                let fix = "derive `Serialize` for each component or mark it `#[transient]`, or drop `FromPrefab`";
                return Err(reader.error(name, format_args!("a reload cannot compare its entities' fields; {fix}")));
            }
            match known.entry(name).or_insert_with(|| changes(old, new)).get(member.from.origin.path()) {
                Some(Some(change)) => {
                    plan.edits.extend(Planner { core, census, reader, entity, old, new, change }.edit());
                }
                Some(None) => plan.gone.push(entity),
                None => {}
            }
        }
        Ok(plan)
    }

    /// What goes makes room for what comes.
    pub fn check_room(&self, core: &Core<R>, reader: &PrefabReader<R>) -> Result<(), PrefabError> {
        let held = |entity: Entity| Signature::at(core, entity.index() as usize);
        let (mut freed, mut taken) =
            (vec![0; R::DECLARATION.strategies.len()], vec![0; R::DECLARATION.strategies.len()]);
        let going = self.gone.iter().map(|&entity| held(entity)).chain(self.edits.iter().map(|edit| edit.removed));
        going.flat_map(Signature::ids).for_each(|id| freed[id] += 1);

        let (mut births, mut last) = (0, BTreeMap::new());
        for edit in &self.edits {
            let (had, name) = (held(edit.entity), edit.named.name.as_str());
            let added = edit.values.blueprint.signature().ids().filter(|&id| had.ids().all(|held| held != id));
            for id in added.chain(edit.births.iter().flat_map(|birth| birth.0.blueprint.signature().ids())) {
                taken[id] += 1_usize;
                last.insert(id, name);
            }
            births += edit.births.len();
            if births > core.room() + self.gone.len() {
                return Err(reader.error(name, format_args!("its new children do not fit: {}", Core::<R>::FULL)));
            }
        }
        last.into_iter().try_for_each(|(id, name)| {
            let fits = column::<R>(id).fits(core, taken[id].saturating_sub(freed[id]));
            fits.map_err(|error| reader.error(name, format_args!("its new values do not fit: {error}")))
        })
    }
}

/// Plans for one entity.
struct Planner<'a, 'p, R: Declared> {
    core: &'p Core<R>,
    census: &'p Census,
    reader: &'p PrefabReader<R>,
    entity: Entity,
    old: &'p NamedPrefab<R>,
    new: &'a NamedPrefab<R>,
    change: &'p Change<R>,
}

impl<'a, R: Declared> Planner<'a, '_, R> {
    fn edit(&self) -> Option<Edit<'a, R>> {
        let (change, held) = (self.change, Signature::at(self.core, self.entity.index() as usize));
        let such = |set: Signature<R>, is_held: bool| {
            let mut kept = Signature::EMPTY;
            set.ids().for_each(|id| kept.set_id(id, held.ids().any(|had| had == id) == is_held));
            kept
        };
        let mut blueprint = self.values_of(self.new, change.new, such(change.added, false));
        such(change.changed, true).ids().for_each(|id| _ = self.update(id, &mut blueprint));
        let (removed, births) = (such(change.removed, true), self.births());
        let is_idle = blueprint.signature().union(removed) == Signature::EMPTY && births.is_empty();
        let values = NewValues { position: change.new, blueprint };
        (!is_idle).then_some(Edit { entity: self.entity, named: self.new, removed, values, births })
    }

    /// Clones of some values of a node, in which the entities that exist have their handles.
    fn values_of(&self, named: &NamedPrefab<R>, position: usize, only: Signature<R>) -> Blueprint<R> {
        let (source, mut blueprint) = (&named.prefab.nodes[position].blueprint, Blueprint::new());
        let values = &mut blueprint;
        each_component!(|source: &Blueprint<R>, only: Signature<R>, values: &mut Blueprint<R>| {
            source.get::<T>().into_iter().filter(|_| only.contains::<T>()).for_each(|value| values.adopt(value));
        });
        map_handles(&mut blueprint, &mut |handle| {
            let path = target_of(handle, position).and_then(|target| Some(named.origins.get(target)?.path()));
            path.and_then(|path| self.census.find(self.entity, path)).unwrap_or(handle)
        });
        blueprint
    }

    /// Adds the entity's new value of a component, if it gets one. A mixture that its type refuses leaves it as it is.
    fn update(&self, id: usize, into: &mut Blueprint<R>) -> Option<()> {
        let (mut only, mut live) = (Signature::EMPTY, Blueprint::new());
        only.set_id(id, true);
        let (core, index, values) = (self.core, self.entity.index() as usize, &mut live);
        each_component!(|core: &Core<R>, index: usize, only: Signature<R>, values: &mut Blueprint<R>| {
            if only.contains::<T>() {
                core.lend(index, |value: &T| values.adopt(value));
            }
        });
        let mut fresh = self.values_of(self.new, self.change.new, only);
        let old = capture_component(&self.values_of(self.old, self.change.old, only), id)?;
        let (live, new) = (capture_component(&live, id)?, capture_component(&fresh, id)?);
        let mut mixed = live.clone();
        mixed.update(&old, &new);
        if mixed == live {
            return None;
        } else if mixed == new {
            into.absorb(&mut fresh);
            return Some(());
        }
        (self.reader.replay)(into, id, Replay::new(&mixed, &Notes::default())).ok()
    }

    fn births(&self) -> Vec<(NewValues<R>, Option<Entity>)> {
        let member = &self.census.members[&self.entity];
        let (mut subtrees, mut next) = (Vec::new(), None);
        for &(top, is_new) in self.change.children.iter().rev() {
            match self.census.child(self.entity, &self.new.origins[top]) {
                None if is_new && member.relation.is_some() => subtrees.push((top, next)),
                existing => next = existing.or(next),
            }
        }
        let birth = |position: usize, before| {
            let mut blueprint = self.new.prefab.nodes[position].blueprint.clone();
            FromPrefab { origin: self.new.origins[position].clone(), ..member.from.clone() }.add_to(&mut blueprint);
            (NewValues { position, blueprint }, before)
        };
        let all = |(top, next): (usize, Option<Entity>)| {
            subtree(self.new, top).map(move |at| (at, next.filter(|_| at == top)))
        };
        subtrees.into_iter().rev().flat_map(all).map(|(position, before)| birth(position, before)).collect()
    }
}
