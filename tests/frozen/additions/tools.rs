use ecs_inspector::Inspector;
use ecs_registry::prelude::*;
use ecs_registry::{ByName, Names as _, Relations, SaveHeader, differences};
use ecs_replication::{Ack, Protocol, Publisher, Subscriber};
use serde_json::{json, value::Serializer};

use crate::declaration::*;

#[test]
fn access_by_name_and_differences() {
    let mut world = World::new();
    let entity = world.spawn((Position(1),));
    let before = world.clone();
    world.deserialize_component(entity, World::component_name::<Body>(), json!(7)).unwrap();
    world.deserialize_resource("physics.Gravity", json!(2)).unwrap();
    assert_eq!(world.serialize_component(entity, "physics.Body", Serializer).unwrap(), 7);
    assert_eq!(world.serialize_resource("physics.Gravity", Serializer).unwrap(), 2);
    assert!(world.find_entities(&["physics.Body"], &["Name"]).unwrap().eq([entity]));
    let lens = [world.declared_components().len(), world.declared_resources().len(), world.declared_relations().len()];
    assert_eq!(lens, [4, 3, 4]);

    let found = differences(&before, &world);
    assert_eq!((found.len(), found.is_empty(), found.to_string().lines().count()), (2, false, 2));
    assert!(world.strip_component(entity, "physics.Body").unwrap());

    let header: SaveHeader = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    assert!(header.format >= 2 && header.version == 3);
}

#[test]
fn replication() {
    fn protocol() -> Protocol<World> {
        let components = Protocol::new().component::<Position>().mapped::<Patrol>();
        components.relation::<ChildOf>().resource::<Gravity>().mapped_resource::<Leader>()
    }
    let (mut world, mut shown) = (World::new(), World::new());
    let [parent, child, hidden] = [1, 2, 3].map(|at| world.spawn((Position(at),)));
    world.link::<ChildOf>(child, parent);

    let (mut server, mut replica) = (Publisher::new(protocol()), Subscriber::new(protocol()));
    let client = server.connect();
    server.record(&world);
    let packet: &[u8] = server.update(client, |entity: Entity| entity != hidden);
    let applied: Result<Ack, ecs_replication::Error> = replica.apply(&mut shown, packet);
    server.acknowledge(client, applied.unwrap());
    assert!(server.is_caught_up(client));
    let above: Option<Entity> = shown.target::<ChildOf>(replica.local(child).unwrap());
    assert_eq!((replica.remote(above.unwrap()), replica.local(hidden)), (Some(parent), None));
    assert!(server.disconnect(client));
}

#[test]
fn the_inspector_lets_a_game_run() {
    let started: std::io::Result<Inspector> = Inspector::start(0);
    let mut inspector = started.unwrap();
    assert!(inspector.url().starts_with("http://127.0.0.1:"));
    assert!(inspector.frame(&mut World::new(), &Schedule::new()));
}
