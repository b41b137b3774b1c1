//! What a checksum covers, and what it does not depend on.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use ecs_registry::prelude::*;
use serde::Serialize;

use crate::game::{Frozen, Health, Position, Rearranged, World, entity, played};
use crate::probe;

#[test]
fn it_is_this_number_on_every_platform_and_under_any_strategies_order_and_capacity() {
    assert_eq!([played::<World>().checksum(), played::<Rearranged>().checksum()], [12574215606868215234; 2]);
}

#[test]
fn each_change_to_the_state_changes_it() {
    let changes: [fn(&mut World); 13] = [
        |_| {},
        |world| _ = world.create(),
        |world| _ = world.destroy(entity(2, 1)),
        |world| _ = (world.destroy(entity(2, 1)), world.spawn((Frozen,))),
        |world| _ = world.add(entity(0, 1), Health(11)),
        |world| _ = world.add(entity(4, 1), Position { x: -0.0, y: 0.0 }),
        |world| _ = world.add(entity(0, 1), Frozen),
        |world| _ = world.add(entity(5, 1), Frozen),
        |world| world.set_enabled(entity(4, 1), true),
        |world| world.tag(entity(0, 1), "red"),
        |world| world.tag(entity(0, 1), "7"),
        |world| _ = (world.untag(entity(0, 1), 7), world.tag(entity(0, 1), 8)),
        |world| *world.resource_mut::<u64>() += 1,
    ];
    let after = changes.map(|change| {
        let mut world = played::<World>();
        change(&mut world);
        world.checksum()
    });
    assert_eq!(HashSet::from(after).len(), after.len(), "{after:?}");
}

#[test]
fn dead_slots_time_events_and_transient_contents_are_left_out() {
    struct Opaque;
    registry! {
        struct Client {
            capacity: 4,
            memory: Inline,
            components: { #[transient] Opaque: Dense, Unused = u8: Dense },
            resources: { #[transient] Opaque: Opaque },
            events: { Opaque: 1 },
        }
    }
    registry! { struct Server { capacity: 4, components: {} } }
    let (mut client, mut server) = (Client::new(), Server::new());
    let [_, passing] = [client.spawn((Opaque,)), client.create()];
    client.destroy(passing);
    client.end_frame(Duration::from_secs(1));
    client.send(Opaque);
    server.create();
    assert_eq!(client.checksum(), server.checksum());
}

#[derive(Default, Serialize)]
struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second: Option<u8>,
}

#[derive(Serialize)]
enum Value {
    Floats(f32, f64),
    Map(HashMap<u32, u32>),
    Lists(Vec<Vec<u8>>),
    Words(String, String),
    Fields(Fields),
    #[serde(skip)]
    Unserializable,
}

fn checksum_of(value: Value) -> u64 {
    registry! { struct Holder { capacity: 1, components: { Value: Dense } } }
    let mut world = Holder::new();
    world.spawn((value,));
    world.checksum()
}

#[test]
fn the_bits_of_a_nan_and_the_order_of_a_hash_map_are_left_out() {
    assert_eq!(checksum_of(Value::Floats(f32::NAN, f64::NAN)), checksum_of(Value::Floats(-f32::NAN, -f64::NAN)));
    let shifted = |by| checksum_of(Value::Map((0..100).map(|key| (key, (key + by) % 100)).collect()));
    assert_eq!(shifted(0), shifted(0));
    assert_ne!(shifted(0), shifted(1));
}

#[test]
fn where_one_value_ends_and_the_next_begins_counts() {
    let words = |first: &str, second: &str| checksum_of(Value::Words(first.into(), second.into()));
    assert_ne!(words("ab", "c"), words("a", "bc"));
    assert_ne!(checksum_of(Value::Lists(vec![vec![1], vec![]])), checksum_of(Value::Lists(vec![vec![], vec![1]])));
    let fields = |first, second| checksum_of(Value::Fields(Fields { first, second }));
    assert_ne!(fields(Some(1), None), fields(None, Some(1)));
}

#[test]
fn every_byte_of_a_long_value_counts() {
    let marked = |at| checksum_of(Value::Words((0..600).map(|n| if n == at { 'x' } else { '.' }).collect(), "".into()));
    assert_eq!((0..=600).map(marked).collect::<HashSet<_>>().len(), 601);
}

#[test]
fn a_value_that_cannot_be_serialized_is_named() {
    let (text, _) = probe::catch(&mut || _ = checksum_of(Value::Unserializable));
    assert!(text.starts_with("`Value` failed to serialize"), "{text}");
}
