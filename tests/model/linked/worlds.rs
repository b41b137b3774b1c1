//! Registries with a relation of each sort, two that cascade, and hooks of both sorts.

use std::collections::BTreeMap;

use ecs_registry::prelude::*;
use ecs_registry::{HasRelation, Loadable, MapEntities, Restorable, Saveable};
use serde::{Deserialize, Serialize};

use crate::probe::Probe;

pub struct Relation<const NUMBER: usize>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Name(pub Probe);

impl From<u32> for Name {
    fn from(id: u32) -> Self {
        Self(Probe::new(id))
    }
}

impl From<Name> for u32 {
    fn from(name: Name) -> Self {
        name.0.id()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Friend(pub Entity);

impl MapEntities for Friend {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0.map_entities(map);
    }
}

/// The name of each entity, as the hooks have heard of it. A restore rewinds `Index<true>`, and rebuilds the other.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Index<const SAVED: bool>(pub BTreeMap<u64, u32>);

fn note<const SAVED: bool>(entity: Entity, name: &Name, mut index: ResMut<Index<SAVED>>) {
    assert_eq!(index.0.insert(entity.to_bits(), name.0.id()), None, "{entity} was added twice");
}

fn forget<const SAVED: bool>(entity: Entity, name: &Name, mut index: ResMut<Index<SAVED>>) {
    assert_eq!(index.0.remove(&entity.to_bits()), Some(name.0.id()), "{entity} lost a name that it never had");
}

pub trait Subject:
    Has<Name>
    + Has<Friend>
    + HasResource<Index<true>>
    + HasResource<Index<false>>
    + HasRelation<Relation<0>>
    + HasRelation<Relation<1>>
    + HasRelation<Relation<2>>
    + HasRelation<Relation<3>>
    + Restorable
    + Saveable
    + Loadable
    + Serialize
    + Clone
    + PartialEq
{
    const FRIENDS: usize;
}

macro_rules! subject {
    ($World:ident, $memory:ident, $placement:ident, $Name:ty, $friends:literal) => {
        registry! {
            pub struct $World {
                capacity: 140,
                memory: $memory,
                placement: $placement,
                commands: 1024,
                components: {
                    #[on_add = note::<true>] #[on_add = note::<false>]
                    #[on_remove = forget::<true>] #[on_remove = forget::<false>]
                    Name: $Name,
                    #[entities]
                    Friend: Sparse<$friends>,
                },
                resources: {
                    Saved = Index<true>: Index(BTreeMap::new()),
                    #[transient]
                    Rebuilt = Index<false>: Index(BTreeMap::new()),
                },
                relations: {
                    ChildOf = Relation<0>: Cascade,
                    HeldBy = Relation<1>: Tree,
                    PartOf = Relation<2>: Cascade,
                    AimsAt = Relation<3>: Loose,
                },
            }
        }

        impl Subject for $World {
            const FRIENDS: usize = $friends;
        }
    };
}

subject!(ByKindOnHeap, Heap, ByKind, Tracked<Packed>, 20);
subject!(LowestInline, Inline, Lowest, Sparse<140>, 9);
