use fastrand::Rng;
use glam::vec2;

use super::*;
use crate::seeded;

/// The battlefield: upright lanes, which the fleets enter from opposite sides.
pub struct Arena {
    pub(super) size: Vec2,
    lanes: f32,
    ships: usize,
    rng: Rng,
    built: u32,
    pub(super) losses: [u64; 2],
}

/// The living ships, by fleet and class.
#[derive(Default)]
pub struct Census([[usize; 3]; 2]);

impl Census {
    #[inline]
    pub fn count(&mut self, fleet: &Fleet, class: &Class) {
        self.0[usize::from(fleet.0)][usize::from(class.0)] += 1;
    }
}

impl Arena {
    pub fn new(ships: usize) -> Self {
        let scale = (ships as f32 / 400.0).sqrt().max(1.0);
        let size = vec2(1600.0, 900.0) * scale;
        Self { size, lanes: scale.round(), ships, rng: seeded(), built: 0, losses: [0; 2] }
    }

    /// Calls `spawn` with each ship that the fleets are short of.
    pub fn reinforce<H>(&mut self, alive: Census, mut spawn: impl FnMut(NewShip<H>)) {
        let (ships, frigates) = (self.ships / 2, self.ships / 16);
        for (fleet, alive) in (0..).zip(alive.0) {
            for ((class, alive), quota) in (0..).zip(alive).zip([ships - frigates - 1, frigates, 1]) {
                (alive..quota).for_each(|_| spawn(self.build(Fleet(fleet), Class(class))));
            }
        }
    }

    pub fn record_loss(&mut self, fleet: Fleet) {
        self.losses[usize::from(fleet.0)] += 1;
    }

    fn build<H>(&mut self, fleet: Fleet, class: Class) -> NewShip<H> {
        let (radius, left, speed, agility, range, reload) = match class.0 {
            0 => (6.0, 60.0, 110.0, 2.5, 240.0, 0.12),
            1 => (10.0, 240.0, 60.0, 1.5, 340.0, 0.35),
            _ => (16.0, 2500.0, 70.0, 1.5, 340.0, 0.06),
        };
        self.built += 1;
        let rng = &mut self.rng;
        let lane = (rng.f32() * self.lanes).floor();
        let side = if (fleet.0 == 0) == (lane % 2.0 == 0.0) { -1.0 } else { 1.0 };
        let across = lane + 0.5 + side * (0.2 + 0.25 * rng.f32());
        let place = Place(vec2(across / self.lanes, 0.05 + 0.9 * rng.f32()) * self.size);
        let gun = Gun { missiles: class.0 != 0, range, reload, cooldown: 0.0, rng: rng.fork() };
        let (hull, armour) = (Hull { radius, serial: self.built }, Armour { left, attacker: None });
        (
            Ship,
            class,
            fleet,
            place,
            Motion(jitter(rng, 20.0)),
            Quarry(None),
            hull,
            armour,
            Engine { speed, agility },
            gun,
        )
    }

    /// The nearest place where the fleets meet.
    #[inline]
    pub(super) fn front(&self, place: Vec2) -> Vec2 {
        let width = self.size.x / self.lanes;
        vec2(((place.x / width).floor() + 0.5) * width, place.y)
    }
}

#[inline]
pub(super) fn jitter(rng: &mut Rng, reach: f32) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}
