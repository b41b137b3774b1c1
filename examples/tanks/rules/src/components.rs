//! The layer's public items. Times are in steps.

use serde::{Deserialize, Serialize};

/// Someone in the game. It is an entity of its own, which outlives its tanks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// Counts from 0, in the order joined.
    pub seat: u32,
    /// Other players' tanks that it has destroyed.
    pub kills: u32,
    /// Tanks that it has lost.
    pub deaths: u32,
}

/// The controls that a player is holding. Only the sign of each number counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// Forwards, or backwards.
    pub throttle: i8,
    /// Turns the tank left, or right.
    pub steer: i8,
    /// Turns the turret left, or right.
    pub aim: i8,
    /// Fires whenever the gun is ready.
    pub fire: bool,
}

/// A player whose `Input` the game writes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bot;

/// The time until a player gets a tank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Respawn(pub u32);

/// A hull that a player drives. Its turret is a child.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tank {
    /// At full throttle.
    pub speed: f32,
}

/// The damage that a tank can still take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health(pub u32);

/// What a turret fires with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gun {
    /// The time between shots.
    pub reload: u32,
    /// The time until it can fire.
    pub ready_in: u32,
}

/// It bursts on whatever it touches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shell {
    /// The health that it takes.
    pub damage: u32,
}

/// What is left of a tank. It is in the way until it rusts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wreck;

/// The time until an entity is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lifetime(pub u32);

/// The steps played so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps(pub u64);

/// From a tank or a shell to its player.
pub struct OwnedBy;
