//! Saves in format 3 through `ecs-files`, loaded into a game whose systems then go on from them.

use ecs_files::{Format, from_bytes, to_bytes};
use ecs_registry::prelude::*;

use crate::busy::{Health, Reward, STEP, World, act, schedule};

pub fn load(save: &[u8]) {
    // No mutation would get past the checksum, so what follows the head is also tried under one that fits.
    let body = save.get(20..).unwrap_or_default();
    let (len, checksum) = ((body.len() as u64).to_le_bytes(), crc32fast::hash(body).to_le_bytes());
    let sealed = [&b"\x89ECSsave"[..], &len, &checksum, body].concat();
    let options = || LoadOptions::default().skip_unknown(save.len().is_multiple_of(2));
    let mut world = World::new();
    act(&mut world, 0, 1);
    let before = postcard::to_allocvec(&world).unwrap();
    if from_bytes(&mut world, save, options()).is_ok()
        || from_bytes(&mut world, &sealed, options()).is_ok()
        || world.load(&mut postcard::Deserializer::from_bytes(save), options()).is_ok()
    {
        return exercise(world);
    }
    assert_eq!(postcard::to_allocvec(&world).unwrap(), before);
}

fn exercise(mut world: World) {
    // What loads can be saved again, unless its clock has been set to the very end.
    if let Err(error) = to_bytes(&world, Format::Binary) {
        assert!(error.to_string().contains("2^62"), "{error}");
    }
    let (snapshot, mut schedule, mut screen) = (world.snapshot(), schedule(), Schedule::<World>::transient());
    screen.add(Phase::Render, |rewards: Events<Reward>, gone: Removed<World, Health>| {
        assert_eq!(rewards.iter().count(), rewards.len());
        gone.iter().for_each(drop);
    });
    for action in 0..8 {
        act(&mut world, action, 2);
        schedule.run(&mut world, 2 * STEP);
        screen.run(&mut world, 2 * STEP);
    }
    postcard::to_allocvec(&world).unwrap();
    world.restore(&snapshot);
}
