//! Prefabs from files. One registry serves all the topics, to keep the build quick.

mod children;
mod folders;
mod live;
mod merging;
mod mistakes;
mod model;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::PathBuf;

use ecs_files::{Error, PrefabFiles};
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

macro_rules! data {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

data! {
    struct Health { now: u32, #[serde(alias = "most")] max: u32, #[serde(default)] regen: f32 }
    struct Armour { front: u8, #[serde(default)] rear: u8 }
    struct Hull {
        armour: Armour,
        #[serde(default)] spare: Option<Armour>,
        #[serde(default)] decals: Vec<Armour>,
        #[serde(default)] resists: BTreeMap<u8, f32>,
        #[serde(default)] flags: HashSet<u8>,
    }
    struct Offset(f32, f32);
    enum Weapon { None, Laser(u8), Twin(u8, u8), Gun { range: u8, #[serde(default)] damage: u8 } }
    #[serde(tag = "kind")]
    enum Engine { Diesel { power: f32, #[serde(default)] smoke: u8 }, Steam { power: f32, #[serde(default)] smoke: u8 } }
    #[serde(tag = "type", content = "of")]
    enum Paint { Plain(Offset), Camo { #[serde(default)] spots: u8 }, Stripes { #[serde(default)] spots: u8 } }
    #[serde(untagged)]
    enum Loot { Range { least: u8, most: u8 }, Least { least: u8 }, Fixed(u8) }
    struct Crew { size: u8, #[serde(flatten)] more: Training }
    struct Training { skill: u8, vest: Armour, #[serde(default)] sidearm: Option<Weapon> }
    struct Armed;
    struct Aim(Entity);
    struct Orders { text: String, #[serde(flatten)] to: Addressed }
    struct Addressed { unit: Entity, call: String }
    struct Unmapped(Entity);
    struct Gun { range: u8, damage: u8 }
    struct Rare(u8);
    #[derive(Copy)]
    struct Speed { forward: f32, back: f32 }
}

impl MapEntities for Aim {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0 = map(self.0);
    }
}

impl MapEntities for Orders {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.to.unit = map(self.to.unit);
    }
}

/// The damage of all guns, which their hooks keep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Firepower(u32);

/// A gun with this range makes its `on_add` hook panic.
const JAMMED: u8 = 255;

fn fit(_: Entity, gun: &Gun, mut total: ResMut<Firepower>) {
    total.0 += u32::from(gun.damage);
    assert_ne!(gun.range, JAMMED);
}

fn unfit(_: Entity, gun: &Gun, mut total: ResMut<Firepower>) {
    total.0 -= u32::from(gun.damage);
}

struct ChildOf;
struct TowedBy;

registry! {
    struct World {
        capacity: 200,
        components: {
            Health: Tracked<Dense>,
            Hull: Packed,
            Offset: Dense,
            Weapon: Dense,
            Engine: Dense,
            Paint: Dense,
            Loot: Dense,
            Crew: Dense,
            Armed: Empty,
            #[entities] Aim: Dense,
            Orders: Dense,
            Unmapped: Dense,
            #[on_add = fit] #[on_remove = unfit] Gun: Dense,
            Rare: Sparse<2>,
            Speed: Tracked<Split>,
            FromPrefab: Dense,
        },
        resources: { #[transient] Kinds = Prefabs<World>, Firepower },
        relations: { ChildOf: Cascade, TowedBy: Tree },
    }
}

const TANKS: &str = r#"
[tank]
Health = { now = 60, max = 60 }
Aim = "@turret"
children = [{ id = "turret", Gun = { range = 5, damage = 2 } }]

[ace]
extends = "tank"
Health.max = 90
children = [{ id = "turret", Gun.range = 8 }]

[hulk]
extends = "tank"
without = ["Aim", "@turret"]
"#;

fn from_sources(sources: &[(&str, &str)]) -> Result<World, Error> {
    let mut world = World::new();
    PrefabFiles::from_sources(&mut world, sources.iter().copied())?;
    Ok(world)
}

#[track_caller]
fn toml(text: &str) -> World {
    from_sources(&[("units.toml", text)]).unwrap()
}

fn root<'a>(world: &'a World, name: &str) -> &'a Blueprint<World> {
    world.resource::<Prefabs<World>>()[name].blueprint()
}

fn children(world: &World, parent: Entity) -> Vec<Entity> {
    world.sources::<ChildOf>(parent).collect()
}

#[track_caller]
fn assert_mentions(error: impl ToString, words: &[&str]) {
    let error = error.to_string();
    assert!(words.iter().all(|word| error.contains(word)), "{error:?} should mention {words:?}");
}

/// A running game, with the file `units.toml` and the folder `mods`.
struct Game {
    world: World,
    files: PrefabFiles,
    folder: TempDir,
}

impl Game {
    fn new(units: &str) -> Self {
        let (mut world, folder) = (World::new(), TempDir::new().unwrap());
        let [file, mods] = ["units.toml", "mods"].map(|name| folder.path().join(name));
        fs::write(&file, units).unwrap();
        fs::create_dir(&mods).unwrap();
        Self { files: PrefabFiles::open(&mut world, [file, mods]).unwrap(), world, folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn reload(&mut self) -> Result<bool, Error> {
        self.files.reload(&mut self.world)
    }

    fn write(&mut self, name: &str, text: &str) -> Result<bool, Error> {
        fs::write(self.path(name), text).unwrap();
        self.reload()
    }

    #[track_caller]
    fn edit(&mut self, units: &str) {
        assert!(self.write("units.toml", units).unwrap());
    }

    fn spawn(&mut self, name: &str) -> Entity {
        self.world.spawn_named::<ChildOf>(name)
    }
}
