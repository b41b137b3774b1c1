use std::collections::BTreeMap;

use ecs_registry::prelude::*;
use ecs_registry::{MapEntities, layer};
use serde::{Deserialize, Serialize};

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

data! {
    pub struct Position(pub i32);
    pub struct Body(pub i32);
    pub struct Gravity(pub i32);
    pub struct Collided;
    pub struct Name(pub String);
    pub struct Named;
    pub struct Patrol(pub Vec<Entity>);
    pub struct Names(pub BTreeMap<String, Entity>);
    pub struct Leader(pub Option<Entity>);
}

pub struct JointOf;
pub struct ChildOf;
pub struct HeldBy;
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

fn index(entity: Entity, name: &Name, mut names: ResMut<Names>) {
    names.0.insert(name.0.clone(), entity);
}

fn announce(_: Entity, _: &Name, _: Res<Gravity>, mut named: EventsMut<Named>) {
    named.send(Named);
}

fn forget(_: Entity, name: &Name, mut names: ResMut<Names>) {
    names.0.remove(&name.0);
}

layer! {
    pub mod space { memory: Inline, components: { #[alias = "Position"] Position: Tracked<Dense> } }
}

layer! {
    /// Every section.
    pub mod physics {
        memory: Inline,
        needs: [space],
        components: { Body: Tracked<Dense>, #[cfg(any())] Absent: Dense },
        resources: { Gravity: Gravity(10) },
        events: { Collided: 4 },
        relations: { JointOf: Loose },
    }
}

registry! {
    pub struct World {
        capacity: 1024,
        memory: Heap,
        placement: ByKind,
        version: 3,
        commands: 4096,
        layers: [space, crate::declaration::physics { Body: Sparse<64>, Collided: 16 }],
        components: {
            #[on_add = index] #[on_add = announce] #[on_remove = forget]
            Name: Packed,
            #[entities]
            Patrol: Packed,
        },
        resources: { #[transient] Names, Leader },
        events: { Named },
        relations: { ChildOf: Cascade, Held = HeldBy: Tree, #[alias = "Targets"] AimsAt: Loose },
    }
}

registry! {
    struct Board { capacity: 8, memory: Inline, placement: Lowest, layers: [physics, space], components: {} }
}

#[test]
fn layers_fit_both_memories_and_take_overrides() {
    static BOARD: Board = Board::new();
    fn gravity<R: physics::Layer>(world: &R) -> (i32, usize) {
        (world.resource::<Gravity>().0, world.count::<Position>())
    }
    assert_eq!([gravity(&BOARD), gravity(&World::new())], [(10, 0); 2]);
    let body = World::new().stats().iter().find(|row| row.name == "physics.Body").unwrap();
    assert_eq!(body.strategy.to_string(), "Tracked<Sparse<64>>");
}

#[test]
fn entities_of_one_kind_are_neighbours() {
    let mut world = World::new();
    let [first, _, second] = [world.spawn((Position(0),)), world.create(), world.spawn((Position(0),))];
    assert_eq!(second.index(), first.index() + 1);
    assert_eq!(second.to_string().parse::<Entity>(), Ok(second));
}

#[test]
fn hooks_follow_changes_and_restores() {
    let mut world = World::new();
    let hero = world.spawn((Name("Ada".into()),));
    let snapshot = world.snapshot();
    world.destroy(hero);
    assert!(world.resource::<Names>().0.is_empty());
    world.restore(&snapshot);
    assert_eq!((world.resource::<Names>().0["Ada"], world.events::<Named>().len()), (hero, 1));
}
