//! The battlefield. It grows with the fleets, so that a large battle is as crowded as a small one.

use anyhow::{Result, ensure};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{Class, Fleet, Rng};

/// The most ships that a battle takes.
pub const MAX_SHIPS: usize = 100_000;

const STANDARD_SHIPS: usize = 400;
const STANDARD_SIZE: Vec2 = vec2(1600.0, 900.0);
const SHIPS_PER_FRIGATE: usize = 8;

/// A rectangle from the origin to `size`, cut into upright lanes about as wide as the standard arena. The fleets
/// enter each lane from opposite sides and meet in its middle.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Arena {
    ships: usize,
    size: Vec2,
    lanes: f32,
}

impl Arena {
    /// An arena for this many ships, both fleets together.
    pub fn new(ships: usize) -> Result<Self> {
        ensure!((2..=MAX_SHIPS).contains(&ships), "a battle takes 2 to {MAX_SHIPS} ships, not {ships}");
        let scale = (ships as f32 / STANDARD_SHIPS as f32).sqrt().max(1.0);
        Ok(Self { ships, size: STANDARD_SIZE * scale, lanes: scale.round() })
    }

    pub fn ships(&self) -> usize {
        self.ships
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How many ships of a class a fleet has at full strength. Blue gets the odd one.
    pub fn quota(&self, fleet: Fleet, class: Class) -> usize {
        let ships = if fleet == Fleet::Blue { self.ships.div_ceil(2) } else { self.ships / 2 };
        let frigates = ships / SHIPS_PER_FRIGATE;
        match class {
            Class::Flagship => 1,
            Class::Frigate => frigates,
            Class::Fighter => ships - frigates - 1,
        }
    }

    /// A random place on a fleet's side of a random lane.
    pub fn entry_point(&self, fleet: Fleet, rng: &mut Rng) -> Vec2 {
        let lane = rng.between(0.0, self.lanes).floor();
        // Every other lane is mirrored, so that a fleet has its own ships at its back.
        let side = if (fleet == Fleet::Blue) == (lane % 2.0 == 0.0) { -1.0 } else { 1.0 };
        let across = lane + 0.5 + side * rng.between(0.2, 0.45);
        vec2(across / self.lanes, rng.between(0.05, 0.95)) * self.size
    }

    /// The nearest place where the fleets meet.
    pub fn front(&self, position: Vec2) -> Vec2 {
        let width = self.size.x / self.lanes;
        vec2(((position.x / width).floor() + 0.5) * width, position.y)
    }
}

impl Default for Arena {
    fn default() -> Self {
        Self { ships: STANDARD_SHIPS, size: STANDARD_SIZE, lanes: 1.0 }
    }
}

// A save holds only the number of ships, from which the rest follows.
impl TryFrom<usize> for Arena {
    type Error = anyhow::Error;

    fn try_from(ships: usize) -> Result<Self> {
        Self::new(ships)
    }
}

impl From<Arena> for usize {
    fn from(arena: Arena) -> Self {
        arena.ships
    }
}
