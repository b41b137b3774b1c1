//! The game's data. All that a turn depends on is in the registry, so a save of it is the whole game.

use ecs_registry::{Relations, prelude::*};
use serde::{Deserialize, Serialize};

pub const FULL_HEALTH: u8 = 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Position(pub i32, pub i32);

impl Position {
    pub fn step(self, (dx, dy): (i32, i32)) -> Self {
        Self(self.0.saturating_add(dx), self.1.saturating_add(dy))
    }

    pub fn distance(self, other: Self) -> u32 {
        self.0.abs_diff(other.0).saturating_add(self.1.abs_diff(other.1))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Looks {
    pub glyph: char,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Fighter {
    pub health: u8,
    pub strength: u8,
}

impl Fighter {
    pub fn heal(&mut self, amount: u8) {
        self.health = self.health.saturating_add(amount).min(FULL_HEALTH);
    }
}

#[derive(Serialize, Deserialize)]
pub struct Hero;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Potion,
    Sword,
    Amulet,
}

/// An item has either a holder or a `Position`.
pub struct HeldBy;

/// The holder, in a save of version 1.
#[derive(Serialize, Deserialize)]
pub struct CarriedBy(pub Entity);

#[derive(Serialize, Deserialize)]
pub struct Dice(u32);

impl Dice {
    /// From 1 to `sides`.
    pub fn roll(&mut self, sides: u8) -> u8 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        1 + (self.0 >> 24) as u8 % sides.max(1)
    }
}

/// What the player has yet to be told.
#[derive(Default)]
pub struct News(pub Vec<String>);

#[derive(Serialize, Deserialize)]
pub struct Blow {
    pub attacker: Entity,
    pub target: Entity,
}

registry! {
    pub struct World {
        capacity: 64,
        version: 2,
        components: {
            Position: Dense,
            Looks: Dense,
            Fighter: Packed,
            Hero: Sparse<1>,
            Item: Packed,
            CarriedBy: Packed,
        },
        resources: { Dice: Dice(7), #[transient] News },
        events: { Blow },
        relations: { HeldBy: Cascade },
    }
}

/// `None` once the hero is dead.
pub fn hero(world: &World) -> Option<(Entity, Position, &Fighter)> {
    let (hero, at, fighter) = world.view::<(Entity, &Position, &Fighter)>().with::<Hero>().single()?;
    Some((hero, *at, fighter))
}

pub fn inventory(world: &World, owner: Entity) -> impl Iterator<Item = (Entity, &Item, &Looks)> {
    world.sources::<HeldBy>(owner).filter_map(|item| world.fetch::<(Entity, &Item, &Looks)>(item))
}
