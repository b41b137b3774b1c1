//! Carrying out a plan: what goes, then the new entities and their links, then all the values.

use alloc::vec::Vec;

use super::census::{Census, above};
use super::planning::{Edit, NewValues, Plan};
use crate::base::entity::Entity;
use crate::base::unwind::HeldPanic;
use crate::declare::Declared;
use crate::features::blueprint::Blueprint;
use crate::features::prefab::FromPrefab;
use crate::features::prefab::handles::{map_handles, target_of};
use crate::features::prefab::set::NamedPrefab;
use crate::state::Core;
use crate::state::stores::each_column;

impl<R: Declared> Plan<'_, R> {
    pub fn apply(mut self, core: &mut Core<R>, mut census: Census) -> HeldPanic {
        let mut panic = HeldPanic::default();
        self.gone.iter().for_each(|&entity| _ = panic.finish(|| core.destroy(entity)));
        // The game may have linked one under a child that is gone.
        self.edits.retain(|edit| core.live(edit.entity).is_ok());
        for edit in &self.edits {
            let index = edit.entity.index() as usize;
            each_column(edit.removed, &mut |_, column| panic.finish(|| column.discard(core, index, true)));
        }

        let mut receivers = Vec::new();
        for Edit { entity, named, values, births, .. } in self.edits {
            receivers.push((entity, named, values));
            for (values, before) in births {
                let child = make_child(core, &mut census, entity, named, &values, before);
                receivers.extend(child.map(|child| (child, named, values)));
            }
        }
        for (entity, named, NewValues { position, mut blueprint }) in receivers {
            map_handles(&mut blueprint, &mut |handle| {
                let Some(origin) = target_of(handle, position).and_then(|at| named.origins.get(at)) else {
                    return handle;
                };
                census.find(entity, origin.path()).unwrap_or(Entity::DANGLING)
            });
            panic.finish(|| insert_each(core, entity, &mut blueprint));
        }
        panic
    }
}

/// Makes and links an entity somewhere under `owner`, with no values yet.
fn make_child<R: Declared>(
    core: &mut Core<R>,
    census: &mut Census,
    owner: Entity,
    named: &NamedPrefab<R>,
    values: &NewValues<R>,
    before: Option<Entity>,
) -> Option<Entity> {
    let (origin, member) = (&named.origins[values.position], &census.members[&owner]);
    let (relation, from) = (member.relation?, FromPrefab { origin: origin.clone(), ..member.from.clone() });
    let parent = census.find(owner, above(origin.path()))?;
    let child = core.create_for(values.blueprint.signature()).ok()?;
    let (source, target) = (child.index() as usize, parent.index() as usize);
    core.entities.set_enabled(source, core.entities.is_enabled(target));
    let sibling = before.and_then(|sibling| core.live(sibling).ok());
    let table = &mut core.side.links.all_mut()[relation];
    match sibling.filter(|&sibling| table.forest().target(sibling) == Some(target)) {
        Some(sibling) => table.insert_before(source, sibling, target),
        None => table.push(source, target),
    }
    census.add(child, from, Some(relation), Some(parent));
    Some(child)
}

/// One value at a time, so that after a panic the blueprint holds those that are still to be given.
fn insert_each<R: Declared>(core: &mut Core<R>, entity: Entity, values: &mut Blueprint<R>) {
    each_component!(|core: &mut Core<R>, entity: Entity, values: &mut Blueprint<R>| {
        if let Some(value) = values.take::<T>() {
            core.insert(entity, (value,)).expect("the plan was checked for room");
        }
    });
}
