//! Loading a game, of this version or the one before.

use crate::world::*;
use ecs_registry::{Relations, prelude::*};
use std::error::Error;

pub fn read(path: &str) -> Result<World, Box<dyn Error>> {
    // A new registry, so that the game in progress stays if the checks below fail.
    let mut world = World::new();
    ecs_files::load(&mut world, path, LoadOptions::default())?;
    for item in Vec::from_iter(world.entities()) {
        world.remove::<CarriedBy>(item).map_or(Ok(()), |holder| world.try_link::<HeldBy>(item, holder.0))?;
    }
    // The loader checks the registry's rules. The game's own are for the game to check.
    hero(&world).ok_or_else(|| format!("{path}: the save has no hero"))?;
    Ok(world)
}
