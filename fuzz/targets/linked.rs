//! Saves in format 2, loaded into a registry with a layer, relations and hooks.

use std::collections::BTreeMap;

use ecs_registry::Relations;
use ecs_registry::prelude::*;

use crate::formats::{FORMATS, Format};
use crate::game::{Frozen, Health, START};
use crate::layered::{AimsAt, ChildOf, convoy, space};

/// What the hooks have been told.
#[derive(Debug, Default, PartialEq)]
struct Index(BTreeMap<Entity, u32>);

fn index(entity: Entity, health: &Health, mut index: ResMut<Index>) {
    assert_eq!(index.0.insert(entity, health.0), None);
}

fn forget(entity: Entity, health: &Health, mut index: ResMut<Index>) {
    assert_eq!(index.0.remove(&entity), Some(health.0));
}

registry! {
    struct World {
        capacity: 300,
        version: 5,
        layers: [space],
        components: { #[on_add = index] #[on_remove = forget] Health: Tracked<Split>, Frozen: Empty },
        resources: { Score = u64: START, #[transient] Index },
        relations: { AimsAt: Loose },
    }
}

pub fn load(save: &[u8]) {
    let mut world: World = Format::Postcard.carry(&convoy()).unwrap();
    let before = Format::Postcard.save(&world);
    for format in FORMATS {
        let outcome =
            format.load_with(&mut world, save, LoadOptions::default().skip_unknown(save.len().is_multiple_of(2)));
        check(&world);
        match outcome {
            Ok(_) => return exercise(world),
            Err(_) => assert_eq!(Format::Postcard.save(&world), before),
        }
    }
}

/// The index matches the registry, each link is known at both ends, and the tree has no cycle.
fn check(world: &World) {
    let held =
        world.view::<(Entity, Val<Health>)>().include_disabled().into_iter().map(|(entity, health)| (entity, health.0));
    assert_eq!(world.resource::<Index>().0, held.collect());
    for entity in world.entities() {
        assert!(world.ancestors::<ChildOf>(entity).nth(world.len()).is_none());
        assert!(
            world.target::<ChildOf>(entity).is_none_or(|parent| world.sources::<ChildOf>(parent).any(|e| e == entity))
        );
        assert!(world.sources::<AimsAt>(entity).all(|source| world.target::<AimsAt>(source) == Some(entity)));
    }
}

fn exercise(mut world: World) {
    let (saved, snapshot) = (Format::Postcard.save(&world), world.snapshot());
    assert_eq!(Format::Postcard.carry::<World>(&world).unwrap().checksum(), world.checksum());
    let entities: Vec<_> = world.entities().collect();
    for &entity in entities.iter().step_by(2) {
        _ = world.try_duplicate(entity);
        world.destroy(entity);
    }
    check(&world);
    world.restore(&snapshot);
    check(&world);
    assert_eq!(Format::Postcard.save(&world), saved);
}
