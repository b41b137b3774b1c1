//! The rules of `examples/space_battle`, on one thread, for any type of handle `H`.
//!
//! The example draws on one generator and takes neighbours in the order of their indices. Here each gun has its own
//! generator and each ship a serial number, so that every library plays the same battle.

mod arena;
mod grid;
mod rules;

pub use arena::{Arena, Census};
pub use glam::Vec2;
pub use grid::Grid;
pub use rules::*;

/// Ships are reinforced, and choose their targets, once in this many frames.
pub const PERIOD: u64 = 15;

#[derive(Clone, Copy)]
pub struct Place(pub Vec2);

#[derive(Clone, Copy)]
pub struct Motion(pub Vec2);

/// 0 or 1.
#[derive(Clone, Copy)]
pub struct Fleet(u8);

#[derive(Clone, Copy)]
pub struct Engine {
    speed: f32,
    agility: f32,
}

#[derive(Clone, Copy)]
pub struct Quarry<H>(pub Option<H>);

/// The seconds that are left.
#[derive(Clone, Copy)]
pub struct Lifetime(f32);

#[derive(Clone, Copy)]
pub struct Warhead(f32);

#[derive(Clone, Copy)]
pub struct Shooter<H> {
    pub ship: H,
    serial: u32,
}

/// A fighter, a frigate or a flagship.
#[derive(Clone, Copy)]
pub struct Class(u8);

#[derive(Clone, Copy)]
pub struct Hull {
    radius: f32,
    serial: u32,
}

#[derive(Clone)]
pub struct Gun {
    missiles: bool,
    range: f32,
    reload: f32,
    cooldown: f32,
    rng: fastrand::Rng,
}

#[derive(Clone, Copy)]
pub struct Armour<H> {
    left: f32,
    /// Of the ships that have hit it, the one with the highest serial number.
    pub attacker: Option<Shooter<H>>,
}

#[derive(Clone, Copy)]
pub struct Explosion(pub f32);

#[derive(Clone, Copy)]
pub struct Ship;

#[derive(Clone, Copy)]
pub struct Bullet;

#[derive(Clone, Copy)]
pub struct Medal;

pub type NewShip<H> = (Ship, Class, Fleet, Place, Motion, Quarry<H>, Hull, Armour<H>, Engine, Gun);
pub type NewBullet<H> = (Bullet, Shooter<H>, Fleet, Place, Motion, Quarry<H>, Warhead, Engine, Lifetime);
pub type NewExplosion = (Explosion, Lifetime, Place);

/// A bullet that touches a ship.
#[derive(Clone, Copy)]
pub struct Hit<H> {
    pub bullet: H,
    pub ship: H,
    pub place: Place,
}

/// Sums up a battle.
pub fn digest<'a>(places: impl Iterator<Item = &'a Place>, medals: usize, arena: &Arena) -> u64 {
    let tallies = [arena.losses[0], arena.losses[1], medals as u64];
    crate::checksum(places.map(|place| place.0)).wrapping_add(crate::checksum([tallies]))
}
