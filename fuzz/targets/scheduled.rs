//! Saves in format 3 through `ecs-files`, loaded into a game whose systems then go on from them.

use std::path::Path;

use ecs_files::{Format, from_bytes, to_bytes};
use ecs_registry::prelude::*;

use crate::busy::{STEP, World, act, played, schedule};

/// A save names systems by their paths, which start with this program's name, so the fixtures would match none.
pub fn write_seeds(corpus: &Path) {
    let world = played();
    let bare = |text: Vec<u8>| Vec::from_iter(text.into_iter().filter(|&byte| byte != b'\n' && byte != b' '));
    for (name, seed) in [
        ("busy.json", serde_json::to_vec(&world).unwrap()),
        ("busy.ron", bare(to_bytes(&world, Format::Ron).unwrap())),
        ("busy.msgpack", to_bytes(&world, Format::Binary).unwrap().split_off(20)),
        ("busy.postcard", postcard::to_allocvec(&world).unwrap()),
    ] {
        std::fs::write(corpus.join(name), seed).unwrap();
    }
}

pub fn load(save: &[u8]) {
    // No mutation would get past the checksum, so the bytes are also tried under one that fits.
    let (len, checksum) = ((save.len() as u64).to_le_bytes(), crc32fast::hash(save).to_le_bytes());
    let sealed = [&b"\x89ECSsave"[..], &len, &checksum, save].concat();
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
    let (snapshot, mut schedule) = (world.snapshot(), schedule());
    for action in 0..8 {
        act(&mut world, action, 2);
        schedule.run(&mut world, 2 * STEP);
    }
    postcard::to_allocvec(&world).unwrap();
    world.restore(&snapshot);
}
