//! Blueprint files and saves.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ecs_registry::prelude::*;

use crate::draft::Draft;
use crate::world::SAVE_VERSION;
use crate::{Battle, Blueprints, World};

/// Reads blueprints from TOML, JSON or RON, as the file's extension says.
pub fn read_blueprints(path: &Path) -> Result<Blueprints> {
    let read = || {
        let text = read_text(path)?;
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
    let read = || {
        let text = read_text(path)?;
        let mut json = serde_json::Deserializer::from_str(&text);
        let mut world = World::new();
        let version = world.load(&mut json, LoadOptions::default())?.version;
        json.end()?;
        ensure!(
            version <= SAVE_VERSION,
            "a newer program saved it as version {version}; this one reads {SAVE_VERSION}"
        );
        Battle::resume(world)
    };
    read().with_context(|| format!("cannot load a battle from {}", path.display()))
}

/// Writes a battle as JSON, replacing the file atomically.
pub fn save(battle: &Battle, path: &Path) -> Result<()> {
    let write = || Draft::beside(path)?.publish(&serde_json::to_vec(&battle.world)?);
    write().with_context(|| cannot_save(path))
}

/// Tells, before a long battle is played, whether it could be saved here. Changes nothing.
pub fn check_can_save(path: &Path) -> Result<()> {
    Draft::beside(path).map(drop).with_context(|| cannot_save(path))
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", path.display())
}

/// Reads UTF-8, or the UTF-16 that some Windows tools write, without any byte-order mark.
fn read_text(path: &Path) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty())
    };
    let text = match fs::read(path)?.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    };
    text.context("it is not Unicode text: save it as UTF-8")
}
