//! Blueprints and registries nest 32 deep, and no further.

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::{Format, assert_mentions};

#[derive(Clone, Serialize, Deserialize)]
struct Eggs(Vec<Blueprint<World>>);
#[derive(Serialize, Deserialize)]
struct Pocket(Box<World>);

registry! { struct World { capacity: 1, components: { Eggs: Packed, Pocket: Packed } } }

/// A registry with blueprints this deep in it.
fn nest(depth: usize) -> World {
    let mut world = World::new();
    world.spawn(((0..depth).fold(Eggs(Vec::new()), |eggs, _| Eggs(vec![Blueprint::new().with(eggs)])),));
    world
}

#[test]
fn what_is_too_deep_to_load_is_not_written() {
    for format in [Format::Json, Format::Postcard] {
        assert_eq!(format.carry::<World>(&nest(32)).unwrap().checksum(), nest(32).checksum());
    }
    assert_mentions(serde_json::to_vec(&nest(33)).map_err(|error| error.to_string()), &["more than 32 deep"]);
    assert!(postcard::to_allocvec(&nest(33)).is_err());
}

#[test]
fn a_save_of_endless_blueprints_or_registries_is_an_error_and_the_next_load_works() {
    let start = |name: &str| postcard::to_allocvec(&([1_u8, 0, 1, 0, 1, 1, 1, 0, 0, 1], name, [1_u8, 0, 1])).unwrap();
    let blueprints = [start("Eggs"), b"\x01\x01\x04Eggs".repeat(50_000)].concat();
    assert_mentions(Format::Postcard.load(&mut World::new(), &blueprints), &["`Eggs`", "more than 32 deep"]);
    assert_mentions(Format::Postcard.load(&mut World::new(), &start("Pocket").repeat(50_000)), &["more than 32 deep"]);
    assert!(Format::Postcard.carry::<World>(&nest(32)).is_ok());
}

#[test]
fn a_value_past_the_limit_on_depth_is_an_error_however_it_recurses() {
    #[derive(Serialize, Deserialize)]
    enum Plan {
        Rest(String),
        Then(Box<Plan>),
    }
    #[derive(Serialize, Deserialize)]
    struct Chain(Option<Box<Chain>>, String);
    registry! { struct Plans { capacity: 1, components: { Plan: Dense }, resources: { Chain: Chain(None, "here".into()) } } }

    let mut world = Plans::new();
    world.spawn((Plan::Rest("plan".into()),));
    let save = Format::Postcard.save(&world);
    let deepen = |value: &[u8], levels| {
        let at = save.windows(value.len()).position(|bytes| bytes == value).unwrap();
        [&save[..at], &vec![1; levels], &save[at..]].concat()
    };
    for (value, name) in [(b"\0\x04plan", "`Plan` of entity 0v1"), (b"\0\x04here", "`Chain`")] {
        assert_mentions(Format::Postcard.load(&mut world, &deepen(value, 200_000)), &[name, "nested too deep"]);
        assert!(postcard::from_bytes::<Plans>(&deepen(value, 200_000)).is_err());
    }
    assert!(Format::Postcard.load(&mut world, &deepen(b"\0\x04plan", 255)).is_ok());
    let deeper = deepen(b"\0\x04plan", 300);
    assert_mentions(Format::Postcard.load(&mut world, &deeper), &["max_depth"]);
    assert!(Format::Postcard.load_with(&mut world, &deeper, LoadOptions::default().max_depth(400)).is_ok());
}
