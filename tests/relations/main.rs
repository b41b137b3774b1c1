//! Relations, and handles inside values. `tests/model/linked` mixes the same calls at random.

#[path = "../probe/mod.rs"]
mod probe;

mod cascades;
mod commands;
mod copies;
mod handles;
mod layers;
mod linking;
mod prefab_files;
mod prefabs;
mod saves;
mod scale;
mod views;

use ecs_registry::MapEntities;
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Local(i32);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Global(i32);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Patrol(Vec<Entity>);
#[derive(Clone, Debug, PartialEq)]
struct Fragile(probe::Probe);

impl MapEntities for Patrol {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0.map_entities(map);
    }
}

struct ChildOf;
struct PartOf;
struct HeldBy;
struct AimsAt;

registry! {
    struct World {
        capacity: 200,
        components: {
            Local: Tracked<Dense>,
            Global: Dense,
            #[entities]
            Patrol: Sparse<4>,
            #[transient]
            Fragile: Tracked<Packed>,
        },
        relations: { #[alias = "Parent"] ChildOf: Cascade, PartOf: Cascade, HeldBy: Tree, AimsAt: Loose },
    }
}

/// A registry with `N` entities, each with its number as its `Local`.
fn world_of<const N: usize>() -> (World, [Entity; N]) {
    let mut world = World::new();
    let entities = std::array::from_fn(|number| world.spawn((Local(number as i32), Global(0))));
    (world, entities)
}
