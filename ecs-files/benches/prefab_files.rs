//! How opening prefabs grows with their number, and what a reload costs when nothing has changed.

use std::time::{Duration, Instant};
use std::{fs, thread};

use ecs_files::PrefabFiles;
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
struct Health {
    now: u32,
    max: u32,
}
#[derive(Clone, Serialize, Deserialize)]
struct Gun {
    range: f32,
    damage: u32,
}

registry! {
    struct World {
        capacity: 64,
        components: { Health: Dense, Gun: Dense, FromPrefab: Dense },
        resources: { #[transient] Kinds = Prefabs<World> },
    }
}

/// Each prefab patches a field and a child of an earlier one.
fn units(count: usize) -> String {
    let first = "[u0]\nHealth = { now = 1, max = 1 }\nchildren = [{ id = 'gun', Gun = { range = 1, damage = 1 } }]\n";
    let unit = |n| {
        format!("[u{n}]\nextends = 'u{}'\nHealth.max = {n}\nchildren = [{{ id = 'gun', Gun.range = {n} }}]\n", n / 2)
    };
    [first.into()].into_iter().chain((1..count).map(unit)).collect()
}

fn least(runs: u32, mut work: impl FnMut()) -> Duration {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(once).min().expect("there is a run")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("units.toml");
    for count in [1_000, 10_000] {
        fs::write(&path, units(count))?;
        // A file that was written just now is read again.
        thread::sleep(Duration::from_millis(50));
        let open = least(15, || _ = PrefabFiles::open(&mut World::new(), [&path]).expect("the file is right"));

        let mut world = World::new();
        let mut files = PrefabFiles::open(&mut world, [&path])?;
        assert_eq!(world.resource::<Prefabs<World>>().iter().len(), count);
        let idle = least(1_000, || assert!(!files.reload(&mut world).expect("the file is right")));
        let metadata = least(1_000, || _ = fs::metadata(&path));
        println!("{count:>6} prefabs: open {open:.1?}, idle reload {idle:.1?}, the file's metadata {metadata:.1?}");
    }
    Ok(())
}
