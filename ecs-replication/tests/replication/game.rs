//! A game with one of each sort of item, declared in several ways. The fuzz target shares it.

use std::collections::BTreeMap;

use ecs_registry::prelude::*;
use ecs_registry::{HasRelation, MapEntities};
use ecs_replication::Protocol;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position(pub i32);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burning;
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patrol(pub Vec<Entity>);
/// Every shape that serde can nest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Plan {
    Wait,
    Say(String),
    Repeat(Box<Plan>),
    Both(Box<Plan>, u8),
    Unless { other: Option<Box<Plan>> },
    Steps(Vec<Plan>),
    Choice(BTreeMap<u8, Plan>),
    Beats(Vec<()>),
}
/// Never listed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note(pub String);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score(pub u32);
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leader(pub Option<Entity>);

pub struct ChildOf;
pub struct AimsAt;

impl MapEntities for Patrol {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0.map_entities(map);
    }
}

impl MapEntities for Leader {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0.map_entities(map);
    }
}

pub trait Components: Has<Position> + Has<Burning> + Has<Patrol> + Has<Plan> + Has<Note> {}
pub trait Others: HasResource<Score> + HasResource<Leader> + HasRelation<ChildOf> + HasRelation<AimsAt> {}
pub trait Game: Components + Others + Clone + PartialEq + std::fmt::Debug {}

pub fn protocol<R: Game>() -> Protocol<R> {
    let components = Protocol::new().component::<Position>().component::<Burning>().component::<Patrol>();
    let links = components.component::<Plan>().relation::<ChildOf>().relation::<AimsAt>();
    links.resource::<Score>().resource::<Leader>()
}

macro_rules! game {
    ($World:ident { $($declaration:tt)* }) => {
        registry! {
            pub struct $World {
                $($declaration)*
                resources: { Score: Score(0), Leader: Leader(None) },
                relations: { ChildOf: Cascade, AimsAt: Loose },
            }
        }

        impl Components for $World {}
        impl Others for $World {}
        impl Game for $World {}
    };
}

game!(World {
    capacity: 12_000,
    components: { Position: Tracked<Dense>, Burning: Empty, Patrol: Tracked<Packed>, Plan: Dense, Note: Dense },
});

game!(Pocket {
    capacity: 200,
    memory: Inline,
    components: { Note: Packed, Plan: Sparse<200>, Patrol: Dense, Burning: Dense, Position: Split },
});

game!(Paged {
    capacity: 1000,
    placement: ByKind,
    components: { Burning: Sparse<1000>, Position: Unordered, Note: Unordered, Plan: Packed, Patrol: Sparse<500> },
});

game!(Cramped {
    capacity: 4,
    components: { Position: Dense, Burning: Sparse<2>, Patrol: Packed<2>, Plan: Dense, Note: Dense },
});
