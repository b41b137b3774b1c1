//! What a client may see, in the server's handles. It is read from the registries alone, and not from the record.

use std::collections::BTreeMap;

use ecs_registry::HasRelation;
use ecs_registry::prelude::*;
use ecs_replication::Subscriber;

use crate::game::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub entities: BTreeMap<Entity, Row>,
    score: Score,
    leader: Option<Entity>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    enabled: bool,
    values: (Option<Position>, Option<Burning>, Option<Plan>),
    patrol: Option<Vec<Entity>>,
    /// The target and the sources, in each relation.
    links: [(Option<Entity>, Vec<Entity>); 2],
}

impl Picture {
    pub fn of_server<R: Game>(world: &R, visible: impl Fn(Entity) -> bool) -> Self {
        let has_value =
            |e| world.has::<Position>(e) || world.has::<Burning>(e) || world.has::<Patrol>(e) || world.has::<Plan>(e);
        let listed = |e| has_value(e) || is_linked::<R, ChildOf>(world, e) || is_linked::<R, AimsAt>(world, e);
        let shown = |entity| (listed(entity) && visible(entity)).then_some(entity);
        Self::of(world, &shown, &|entity| shown(entity).unwrap_or(Entity::DANGLING))
    }

    pub fn of_client<R: Game>(world: &R, replica: &Subscriber<R>) -> Self {
        let shown = |local| replica.remote(local).inspect(|&remote| assert_eq!(replica.local(remote), Some(local)));
        // A live handle must name a replicated entity.
        let handle = |local| if world.contains(local) { shown(local).unwrap() } else { Entity::DANGLING };
        Self::of(world, &shown, &handle)
    }

    fn of<R: Game>(world: &R, shown: &dyn Fn(Entity) -> Option<Entity>, handle: &dyn Fn(Entity) -> Entity) -> Self {
        let row = |entity| Row {
            enabled: world.is_enabled(entity),
            values: (world.read(entity), world.get(entity).copied(), world.get(entity).cloned()),
            patrol: world.get::<Patrol>(entity).map(|patrol| patrol.0.iter().copied().map(handle).collect()),
            links: [links::<R, ChildOf>(world, entity, shown), links::<R, AimsAt>(world, entity, shown)],
        };
        Self {
            entities: world.entities().filter_map(|entity| Some((shown(entity)?, row(entity)))).collect(),
            score: *world.resource(),
            leader: world.resource::<Leader>().0.map(handle),
        }
    }
}

fn is_linked<R: HasRelation<L>, L: 'static>(world: &R, entity: Entity) -> bool {
    world.target::<L>(entity).is_some() || world.sources::<L>(entity).next().is_some()
}

fn links<R: HasRelation<L>, L: 'static>(
    world: &R,
    entity: Entity,
    shown: &dyn Fn(Entity) -> Option<Entity>,
) -> (Option<Entity>, Vec<Entity>) {
    (world.target::<L>(entity).and_then(shown), world.sources::<L>(entity).filter_map(shown).collect())
}
