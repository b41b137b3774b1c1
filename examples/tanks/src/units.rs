//! The files that say what a tank, a wreck and a shell are made of.

use ecs_files::{Error, PrefabFiles};
use ecs_registry::ReadsPrefabs;

const UNITS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/units");
const MODS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/mods");

/// Reads the folder `units`. No save holds them, so a registry that is new or made from one needs this.
pub fn load_units<R: rules::Layer + ReadsPrefabs>(world: &mut R) -> Result<PrefabFiles, Error> {
    PrefabFiles::open(world, [UNITS])
}

/// Reads the units, as the folder `mods` patches them.
pub fn load_modded_units<R: rules::Layer + ReadsPrefabs>(world: &mut R) -> Result<PrefabFiles, Error> {
    PrefabFiles::open(world, [UNITS, MODS])
}
