//! When two protocols match.

use ecs_registry::prelude::*;
use ecs_replication::{Error, Protocol, Publisher, Subscriber};

use crate::game::*;

fn first_packet(protocol: Protocol<World>) -> Vec<u8> {
    let (mut world, mut server) = (World::new(), Publisher::new(protocol));
    world.spawn((Position(3), Burning));
    server.record(&world);
    let id = server.connect();
    server.update(id, |_| true).to_vec()
}

#[test]
fn only_the_declared_names_matter_and_not_the_types_names_order_or_repeats() {
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Place(i32);
    registry! { struct Other { capacity: 4, components: { Burning: Empty, Position = Place: Packed } } }

    let packet = first_packet(Protocol::new().component::<Position>().component::<Burning>().component::<Position>());
    let mut client = Other::new();
    Subscriber::new(Protocol::new().component::<Burning>().component::<Place>()).apply(&mut client, &packet).unwrap();
    assert_eq!(client.view::<(&Place, &Burning)>().single(), Some((&Place(3), &Burning)));
}

#[test]
fn a_different_protocol_is_an_error_that_names_the_items() {
    let packet = first_packet(Protocol::new().component::<Burning>().component::<Patrol>());
    let ours = Protocol::new().mapped::<Patrol>().mapped_resource::<Leader>().resource::<Leader>().resource::<Score>();
    assert_eq!(
        Subscriber::new(ours).apply(&mut World::new(), &packet).unwrap_err().to_string(),
        "the server has a different protocol; only the server lists `component Burning`; only \
         the client lists `resource Leader`; only the client lists `resource Score`; list the same items on both sides"
    );
}

#[test]
fn a_value_of_another_type_under_the_same_name_is_an_error_that_names_it() {
    registry! { struct Other { capacity: 4, components: { Position = String: Dense } } }
    let packet = first_packet(Protocol::new().component::<Position>());
    let error = Subscriber::new(Protocol::new().component::<String>()).apply(&mut Other::new(), &packet).unwrap_err();
    assert!(matches!(error, Error::Value { item: "Position", .. }));
}

#[test]
fn an_item_of_a_layer_goes_by_its_full_name() {
    registry! { struct Layered { capacity: 4, layers: [motion], components: { Burning: Empty } } }
    let packet = first_packet(Protocol::new().component::<Position>());
    let error = Subscriber::new(Protocol::new().component::<Position>()).apply(&mut Layered::new(), &packet);
    assert!(error.unwrap_err().to_string().contains("only the client lists `component motion.Position`"));
}

ecs_registry::layer! { mod motion { components: { Position: Dense } } }
