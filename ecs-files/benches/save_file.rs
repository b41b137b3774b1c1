//! What the checks of `ecs-files` cost, beside the same bytes written and read with none. `make bench-save-file` runs it.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use ecs_files::Format;
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Position {
    x: f32,
    y: f32,
}
#[derive(Serialize, Deserialize)]
struct Health {
    now: u32,
    max: u32,
}
#[derive(Serialize, Deserialize)]
enum Order {
    Idle,
    Follow(Entity),
}
#[derive(Serialize, Deserialize)]
struct Name(String);

registry! {
    struct World {
        capacity: 1 << 21,
        components: { Position: Dense, Health: Tracked<Dense>, Order: Dense, Name: Packed },
    }
}

/// Each entity has a position and health, half have an order, and a tenth a name.
fn game(len: u32) -> World {
    let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(1));
    let leader = world.create();
    for n in 1..len {
        let position = Position { x: rng.f32() * 1000.0, y: rng.f32() * 1000.0 };
        let entity = world.spawn((position, Health { now: rng.u32(..500), max: 500 }));
        if n % 2 == 0 {
            world.insert(entity, (if rng.bool() { Order::Idle } else { Order::Follow(leader) },));
        }
        if n % 10 == 0 {
            world.insert(entity, (Name(format!("villager {n}")),));
        }
    }
    world.end_frame(Duration::ZERO);
    world
}

/// The bytes before a binary save's MessagePack.
const HEAD: usize = 20;

fn write_unchecked(world: &World, format: Format) -> Vec<u8> {
    let ron = ron::Options::default().without_recursion_limit();
    match format {
        Format::Binary => rmp_serde::to_vec_named(world).unwrap(),
        Format::Json => serde_json::to_vec_pretty(world).unwrap(),
        _ => ron.to_string_pretty(world, ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n")).unwrap().into(),
    }
}

fn save_unchecked(world: &World, path: &Path) {
    let mut file = AtomicWriteFile::open(path).unwrap();
    file.write_all(&write_unchecked(world, Format::of(path))).unwrap();
    file.commit().unwrap();
}

fn load_unchecked(world: &mut World, path: &Path) {
    let (bytes, options) = (std::fs::read(path).unwrap(), LoadOptions::default());
    match Format::of(path) {
        Format::Binary => world.load(&mut rmp_serde::Deserializer::from_read_ref(&bytes[HEAD..]), options).unwrap(),
        Format::Json => world.load(&mut serde_json::Deserializer::from_slice(&bytes), options).unwrap(),
        _ => world.load(&mut ron::Deserializer::from_bytes(&bytes).unwrap(), options).unwrap(),
    };
}

/// The best time of the checked and of the unchecked way, taken in turns, and their ratio.
fn compare(runs: u32, mut work: impl FnMut(bool)) -> String {
    let mut best = [f64::MAX; 2];
    for checked in (0..runs).flat_map(|_| [false, true]) {
        let start = Instant::now();
        work(checked);
        best[usize::from(checked)] = best[usize::from(checked)].min(start.elapsed().as_secs_f64() * 1e3);
    }
    format!("{:.1} ms, {:.1}x", best[1], best[1] / best[0])
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    println!("| form | entities | MB | `to_bytes` | `save` | `load` |\n|---|---|---|---|---|---|");
    for name in ["slot.save", "slot.json", "slot.ron"] {
        for (len, runs) in [(100_000, 5), (1_000_000, if name == "slot.save" { 3 } else { 1 })] {
            let (world, mut copy) = (game(len), World::new());
            let (path, format) = (&folder.path().join(name), Format::of(name));
            let to_bytes = compare(runs, |checked| {
                black_box(if checked {
                    ecs_files::to_bytes(&world, format).unwrap()
                } else {
                    write_unchecked(&world, format)
                });
            });
            let save = compare(runs, |checked| {
                if checked { ecs_files::save(&world, path).unwrap() } else { save_unchecked(&world, path) }
            });
            let load = compare(runs, |checked| match checked {
                true => drop(ecs_files::load(&mut copy, path, LoadOptions::default()).unwrap()),
                false => load_unchecked(&mut copy, path),
            });
            assert_eq!(copy.checksum(), world.checksum());
            let megabytes = path.metadata().unwrap().len() as f64 / 1e6;
            println!("| {format:?} | {len} | {megabytes:.1} | {to_bytes} | {save} | {load} |");
        }
    }
}
