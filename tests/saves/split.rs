//! One game, declared with `Dense` and with `Split`, gives the same results through every feature.

use std::fmt::Debug;
use std::time::Duration;

use ecs_registry::prelude::*;
use ecs_registry::{ByName, Loadable, Restorable, Saveable, differences};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body(f32, f32, u8);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Aim(Entity, u16);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Glow(u8, u8);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Log(Vec<(bool, u16)>);

struct ChildOf;

impl MapEntities for Aim {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0 = map(self.0);
    }
}

fn aimed(_: Entity, aim: &Aim, mut log: ResMut<Log>) {
    log.0.push((true, aim.1));
}

fn lowered(_: Entity, aim: &Aim, mut log: ResMut<Log>) {
    log.0.push((false, aim.1));
}

layer! { pub mod physics { components: { Body: Tracked<Dense> } } }

macro_rules! game {
    ($World:ident, $Strategy:ident) => {
        registry! {
            struct $World {
                capacity: 700,
                layers: [physics { Body: $Strategy }],
                components: { #[on_add = aimed] #[on_remove = lowered] Aim: $Strategy, #[transient] Glow: $Strategy },
                resources: { Log },
                relations: { ChildOf: Cascade },
            }
        }
    };
}

game!(Whole, Dense);
game!(Pieces, Split);

/// Plays through the features, and gives all that could be seen after each.
fn play<R>() -> (R, Vec<Value>)
where
    R: Has<Body> + Has<Aim> + Has<Glow> + HasResource<Log> + HasRelation<ChildOf>,
    R: Saveable + Loadable + Restorable + ByName + Serialize + Debug,
{
    let (mut world, mut seen) = (R::new(), Vec::new());
    let mut look = |world: &mut R| {
        let changed = Vec::from_iter(world.view::<(Entity, Val<Body>)>().matching::<Changed<Body>>());
        let text = format!("{world:?}").split_once(' ').unwrap().1.to_owned();
        let mut save = serde_json::to_value(&*world).unwrap();
        save.as_object_mut().unwrap().remove("registry");
        seen.push(json!([changed, text, save, world.checksum()]));
        world.end_frame(Duration::ZERO);
    };

    world.spawn_batch((0..150).map(|n| (Body(n as f32, 0.5, n), Glow(n, 1))));
    let tank = world.spawn((Body(1.0, 2.0, 3),));
    let turret = world.spawn((Aim(tank, 1), Glow(7, 7)));
    world.link::<ChildOf>(turret, tank);
    look(&mut world);

    world.run(|mut commands: Commands<R>| {
        commands.spawn((Body(9.0, 9.0, 9), Aim(tank, 2)));
        commands.add(turret, Aim(tank, 3));
        commands.insert(turret, (Body(0.0, -1.0, 0),));
    });
    look(&mut world);

    let snapshot = world.snapshot();
    world.retain::<&mut Body>(|body| std::mem::replace(&mut body.2, 0) % 3 != 0);
    look(&mut world);
    world.restore(&snapshot);
    look(&mut world);

    let blueprint = world.blueprint(turret).unwrap();
    world.spawn(&blueprint);
    world.duplicate(tank);
    look(&mut world);

    let mut level = R::new();
    let target = level.spawn((Body(4.0, 4.0, 4),));
    level.spawn((Aim(target, 4),));
    world.append(&mut level).unwrap();
    look(&mut world);

    world.deserialize_component(tank, "physics.Body", json!([5.0, 6.0, 7])).unwrap();
    let edited = world.serialize_component(tank, "physics.Body", serde_json::value::Serializer).unwrap();
    assert_eq!((edited, world.read(tank)), (json!([5.0, 6.0, 7]), Some(Body(5.0, 6.0, 7))));
    assert!(world.strip_component(turret, "Aim").unwrap());
    look(&mut world);
    (world, seen)
}

#[test]
fn split_changes_no_result_and_no_save() {
    let ((whole, expected), (pieces, seen)) = (play::<Whole>(), play::<Pieces>());
    assert_eq!(seen, expected);
    assert!(pieces.stats().to_string().contains("Tracked<Split>") && pieces.resource::<Log>().0.len() > 5);

    let loaded: Pieces = postcard::from_bytes(&postcard::to_allocvec(&whole).unwrap()).unwrap();
    let back: Whole = serde_json::from_str(&serde_json::to_string(&pieces).unwrap()).unwrap();
    assert_eq!((loaded.checksum(), back.checksum()), (whole.checksum(), whole.checksum()));
    assert_eq!(differences(&loaded, &pieces).to_string(), differences(&whole, &back).to_string());
}
