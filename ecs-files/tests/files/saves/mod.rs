//! Saves through `ecs-files`.

mod bad_files;
mod busy;
mod crashes;
mod exact;
mod files;
mod shapes;

use std::collections::HashSet;

use ecs_files::{Error, ErrorKind, Format};
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};
use shapes::Shape;

const FORMATS: [Format; 3] = [Format::Binary, Format::Json, Format::Ron];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Name(String);
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Visited(HashSet<u32>);

registry! {
    struct World {
        capacity: 4096,
        version: 2,
        components: { Name: Dense, Shape: Packed },
        resources: { Visited },
    }
}

/// A game with this many named entities.
fn game(len: u32) -> World {
    let mut world = World::new();
    world.spawn_batch((0..len).map(|n| (Name(format!("Ölga {n}")),)));
    world.resource_mut::<Visited>().0.extend(0..len.min(20));
    world
}

fn reload(bytes: &[u8]) -> Result<World, Error> {
    let mut world = game(1);
    let loaded = ecs_files::from_bytes(&mut world, bytes, LoadOptions::default());
    loaded.inspect_err(|error| assert_eq!(world, game(1), "changed in spite of: {error}")).map(|_| world)
}

#[track_caller]
fn assert_fails<T>(result: Result<T, Error>, kind: ErrorKind, words: &[&str]) {
    let Err(error) = result else { panic!("expected {kind:?}") };
    assert_eq!(error.kind(), kind, "{error}");
    assert!(words.iter().all(|word| error.to_string().contains(word)), "`{error}` should mention {words:?}");
}
