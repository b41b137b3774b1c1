//! Blueprint files and saves.

use std::path::Path;

use anyhow::{Context, Result, bail};
use ecs_registry::prelude::*;

use crate::{Battle, Blueprints, World};

/// Reads blueprints from TOML, JSON or RON, as the file's extension says.
pub fn read_blueprints(path: &Path) -> Result<Blueprints> {
    let read = || {
        let text = ecs_files::read_text(path)?;
        let blueprints: Blueprints = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml") => toml::from_str(&text)?,
            Some("json") => serde_json::from_str(&text)?,
            Some("ron") => ron::from_str(&text)?,
            _ => bail!("its name must end in .toml, .json or .ron"),
        };
        blueprints.check()?;
        Ok(blueprints)
    };
    read().with_context(|| format!("cannot read blueprints from {}", path.display()))
}

/// Resumes a battle that [`save`] wrote.
pub fn load(path: &Path) -> Result<Battle> {
    let mut world = World::new();
    ecs_files::load(&mut world, path, LoadOptions::default()).context("cannot load a battle")?;
    Battle::resume(world).with_context(|| format!("cannot load a battle: {}", path.display()))
}

/// Writes a battle: as text if the name ends in `.json` or `.ron`.
pub fn save(battle: &Battle, path: &Path) -> Result<()> {
    ecs_files::save(&battle.world, path).context("cannot save")
}
