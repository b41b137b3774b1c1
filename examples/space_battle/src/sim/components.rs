//! What entities are made of: plain data. The serde attributes check what a blueprint file or a save gives.

use ecs_registry::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Frame;
use super::bounds::{hull_radius, not_negative, positive};

/// Where an entity is in the arena.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Position(pub Vec2);

/// How far it moves in a second.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Velocity(pub Vec2);

/// Whose side it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fleet {
    Blue,
    Red,
}

impl Fleet {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    pub fn enemy(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }
}

/// What moves a ship or a bullet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engine {
    #[serde(deserialize_with = "positive")]
    pub speed: f32,
    /// How quickly it turns: the share of a change of course that it makes in a second.
    #[serde(deserialize_with = "positive")]
    pub agility: f32,
}

/// The ship that a ship or a bullet is after. The handle may outlive the ship; looking it up then gives `None`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Target(pub Option<Entity>);

/// How long a bullet or an explosion lasts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lifetime {
    #[serde(deserialize_with = "positive")]
    pub seconds: f32,
    #[serde(default, deserialize_with = "not_negative")]
    pub age: f32,
}

/// What a bullet does to the ship that it strikes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warhead {
    #[serde(deserialize_with = "positive")]
    pub damage: f32,
}

/// The ship that fired a bullet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shooter(pub Entity);

/// The blueprint that a ship was built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    Fighter,
    Frigate,
    Flagship,
}

impl Class {
    pub const ALL: [Self; 3] = [Self::Fighter, Self::Frigate, Self::Flagship];
}

/// The circle that bullets strike.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hull {
    #[serde(deserialize_with = "hull_radius")]
    pub radius: f32,
}

impl Hull {
    /// How far a bullet has to look for a ship that it may be touching.
    pub const MAX_RADIUS: f32 = 16.0;
}

/// A ship's gun. It fires whenever it is loaded and the target is in range.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    pub weapon: Weapon,
    #[serde(deserialize_with = "positive")]
    pub range: f32,
    /// Seconds between shots.
    #[serde(deserialize_with = "positive")]
    pub reload: f32,
    /// Seconds until the next shot.
    #[serde(default, deserialize_with = "not_negative")]
    pub cooldown: f32,
}

/// The blueprint that a gun's bullets are built from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weapon {
    Laser,
    Missile,
}

/// How much damage a ship can take.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Health {
    #[serde(deserialize_with = "positive")]
    pub max: f32,
    #[serde(default, deserialize_with = "not_negative")]
    pub lost: f32,
    #[serde(default)]
    pub last_attacker: Option<Entity>,
}

/// A flash of light. It harms nothing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Explosion {
    #[serde(deserialize_with = "positive")]
    pub radius: f32,
}

/// Marks a ship.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ship;

/// Marks a bullet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bullet;

/// Lets a player steer a flagship. With no course it flies itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Helm {
    pub course: Option<Vec2>,
}

/// Worn by a ship that has destroyed another.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Medal {
    /// When it last did so.
    pub won: Frame,
}
