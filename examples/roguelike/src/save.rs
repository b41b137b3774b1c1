//! The game in a JSON file.

use crate::world::*;
use ecs_registry::{Relations, prelude::*};
use std::error::Error;
use std::fs;

pub fn write(world: &World, path: &str) -> Result<(), Box<dyn Error>> {
    // Written aside and then renamed, so that a failure leaves the last save whole.
    let draft = format!("{path}.{}.tmp", std::process::id());
    let written = fs::write(&draft, serde_json::to_string_pretty(world)?).and_then(|()| fs::rename(&draft, path));
    Ok(written.inspect_err(|_| _ = fs::remove_file(&draft))?)
}

pub fn read(path: &str) -> Result<World, Box<dyn Error>> {
    let mut world: World = serde_json::from_str(&fs::read_to_string(path)?)?;
    for item in Vec::from_iter(world.entities()) {
        world.remove::<CarriedBy>(item).map_or(Ok(()), |holder| world.try_link::<HeldBy>(item, holder.0))?;
    }
    // The loader checks the registry's rules. The game's own are for the game to check.
    hero(&world).ok_or("the save has no hero")?;
    Ok(world)
}
