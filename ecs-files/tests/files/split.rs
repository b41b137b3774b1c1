//! `Split` components in prefab files and in saves.

use std::fs;

use ecs_files::PrefabFiles;
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Health {
    now: u8,
    max: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Aim(Entity);

impl MapEntities for Aim {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0 = map(self.0);
    }
}

struct ChildOf;

registry! {
    struct World {
        capacity: 200,
        components: { Health: Tracked<Split>, #[entities] Aim: Split, FromPrefab: Dense },
        resources: { #[transient] Kinds = Prefabs<World> },
        relations: { ChildOf: Cascade },
    }
}

#[test]
fn they_are_spawned_by_name_reloaded_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (units, save) = (folder.path().join("units.toml"), folder.path().join("slot.save"));
    let text =
        |max| format!("[tank]\nHealth = {{ now = 60, max = {max} }}\nAim = '@gun'\nchildren = [{{ id = 'gun' }}]");
    fs::write(&units, text(60)).unwrap();

    let mut world = World::new();
    let mut files = PrefabFiles::open(&mut world, [&units]).unwrap();
    let tank = world.spawn_named::<ChildOf>("tank");
    let gun = world.sources::<ChildOf>(tank).next().unwrap();
    world.update(tank, |health: &mut Health| health.now = 7);
    fs::write(&units, text(1000)).unwrap();
    assert!(files.reload(&mut world).unwrap());

    let mut loaded = World::new();
    ecs_files::save(&world, &save).unwrap();
    ecs_files::load(&mut loaded, &save, LoadOptions::default()).unwrap();
    for world in [world, loaded] {
        assert_eq!(world.fetch::<(Val<Health>, Val<Aim>)>(tank), Some((Health { now: 7, max: 1000 }, Aim(gun))));
    }
}
