//! Carrying out a plan: what goes, then the new entities and their links, then all the values.

use ecs_core::tools::by_id::discard;
use ecs_core::tools::prefabs::{HeldPanic, Member, create_child, insert_each, map_handles, target_of};
use ecs_registry::{Entity, Registry};

use super::census::{Census, above};
use super::planning::{Edit, NewValues, Plan};

impl<R: Registry> Plan<'_, R> {
    pub fn apply(mut self, registry: &mut R, mut census: Census) -> HeldPanic {
        let mut panic = HeldPanic::default();
        self.gone.iter().for_each(|&entity| _ = panic.finish(|| registry.destroy(entity)));
        // The game may have linked one under a child that is gone.
        self.edits.retain(|edit| registry.contains(edit.entity));
        for edit in &self.edits {
            edit.removed.iter().for_each(|&id| _ = panic.finish(|| discard(registry, id, edit.entity)));
        }

        let mut receivers = Vec::new();
        for Edit { entity, named, values, births, .. } in self.edits {
            receivers.push((entity, named, values));
            for (values, before) in births {
                let (origin, relation) = (named.origins()[values.position].clone(), census.members[&entity].relation);
                let parent = census.find(entity, above(origin.path()));
                let (Some(number), Some(target)) = (relation, parent) else { continue };
                let kind = values.blueprint.signature();
                let Ok(child) = create_child(registry, kind, number, target, before) else { continue };
                census.add(child, Member { origin, relation, parent });
                receivers.push((child, named, values));
            }
        }
        for (entity, named, NewValues { position, mut blueprint }) in receivers {
            map_handles(&mut blueprint, &mut |handle| {
                let origin = target_of(handle, position).and_then(|at| named.origins().get(at));
                origin.map_or(handle, |origin| census.find(entity, origin.path()).unwrap_or(Entity::DANGLING))
            });
            panic.finish(|| insert_each(registry, entity, &mut blueprint));
        }
        panic
    }
}
