//! The designs of ships, bullets and explosions, which a designer edits in a file.

use anyhow::{Result, bail};
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Class, Weapon, World};

/// One blueprint for each thing that the battle spawns. The systems add where it is and whose it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprints {
    pub fighter: Blueprint<World>,
    pub frigate: Blueprint<World>,
    pub flagship: Blueprint<World>,
    pub laser: Blueprint<World>,
    pub missile: Blueprint<World>,
    pub spark: Blueprint<World>,
    pub blast: Blueprint<World>,
}

impl Blueprints {
    /// The designs in `blueprints.toml`, which is compiled in.
    pub fn standard() -> Self {
        toml::from_str(include_str!("../../blueprints.toml")).expect("blueprints.toml is valid")
    }

    pub fn ship(&self, class: Class) -> &Blueprint<World> {
        match class {
            Class::Fighter => &self.fighter,
            Class::Frigate => &self.frigate,
            Class::Flagship => &self.flagship,
        }
    }

    pub fn bullet(&self, weapon: Weapon) -> &Blueprint<World> {
        match weapon {
            Weapon::Laser => &self.laser,
            Weapon::Missile => &self.missile,
        }
    }

    /// Checks that each blueprint has just the components of its kind. A view would pass over a ship with no `Hull`
    /// in silence, and leave the designer to wonder why nothing hits it.
    pub fn check(&self) -> Result<()> {
        const SHIP: &[&str] = &["Hull", "Health", "Engine", "Gun"];
        const BULLET: &[&str] = &["Warhead", "Engine", "Lifetime"];
        const EXPLOSION: &[&str] = &["Explosion", "Lifetime"];

        check("fighter", &self.fighter, SHIP)?;
        check("frigate", &self.frigate, SHIP)?;
        check("flagship", &self.flagship, SHIP)?;
        check("laser", &self.laser, BULLET)?;
        check("missile", &self.missile, BULLET)?;
        check("spark", &self.spark, EXPLOSION)?;
        check("blast", &self.blast, EXPLOSION)
    }
}

fn check(name: &str, blueprint: &Blueprint<World>, wanted: &[&str]) -> Result<()> {
    let mut scratch = World::new();
    let sample = scratch.spawn(blueprint);
    let found: Vec<&str> = scratch.signature(sample).expect("just spawned").names().collect();

    if let Some(missing) = wanted.iter().find(|component| !found.contains(component)) {
        bail!("blueprint `{name}` has no `{missing}`: it needs {}", wanted.join(", "));
    }
    if let Some(extra) = found.iter().find(|component| !wanted.contains(component)) {
        bail!("blueprint `{name}` cannot have `{extra}`: it takes only {}", wanted.join(", "));
    }
    Ok(())
}
