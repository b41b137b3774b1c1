//! Snapshots and saves.

use ecs_registry::prelude::*;
use work::*;

use crate::actors::{Actors, digest};

fn actors(count: u32) -> Actors {
    let mut world = Actors::new();
    world.spawn_batch((0..count).map(actor));
    world
}

/// The snapshot starts empty, so its checksum agrees only if a pass fills it.
pub fn snapshot(count: u32) -> Case {
    let world = actors(count);
    let restored = |snapshot: &mut Snapshot<Actors>| {
        let mut world = Actors::new();
        world.restore(snapshot);
        digest(&mut world)
    };
    Case::new(Actors::new().snapshot(), move |snapshot| world.snapshot_into(snapshot), restored).named("Dense")
}

pub fn restore(count: u32) -> Case {
    let snapshot = actors(count).snapshot();
    Case::new(Actors::new(), move |world| world.restore(&snapshot), digest).named("Dense")
}

pub fn save(count: u32) -> Case {
    let world = actors(count);
    Case::new(Vec::new(), move |bytes| write(&world, bytes), |bytes| digest(&mut read(bytes))).named("Dense")
}

pub fn load(count: u32) -> Case {
    let mut bytes = Vec::new();
    write(&actors(count), &mut bytes);
    Case::building(move || read(&bytes), digest).named("Dense")
}

fn write(world: &Actors, bytes: &mut Vec<u8>) {
    bytes.clear();
    postcard::to_io(world, bytes).expect("a Vec has room");
}

fn read(bytes: &[u8]) -> Actors {
    postcard::from_bytes(bytes).expect("the save is whole")
}
