//! Enemies, the shots that are after them, and particles. Each lives for 1 to 99 frames, so 2% die in a frame.

use fastrand::Rng;

use super::{Game, SIZE, any_way, anywhere, run};
use crate::components::components;
use crate::{HEALTHY, Health, Position, Velocity, seeded};

/// The frames that a wave takes to rise, and to fall.
pub const WAVE: usize = 100;
/// A shot is aimed at one of this many latest enemies, which may have died.
const TARGETS: usize = 2_048;

components! {
    Life(u32);
    Tint([u8; 4]);
    Weight(f32);
}

#[derive(Clone, Copy)]
pub struct Aim<H>(pub H);

#[derive(Clone, Copy)]
pub enum Tide {
    /// 20,000 entities.
    Steady,
    /// Up to 50,000 and down to 5,000.
    Waves,
    /// As `Steady`, with no systems, and with only the deaths on the clock.
    Expiry,
}

pub enum Birth<H> {
    Enemy((Position, Velocity, Life, Health)),
    Shot((Position, Velocity, Life, Aim<H>)),
    Particle((Position, Velocity, Life, Tint, Weight)),
}

/// What is spawned in each frame: a quarter enemies, a quarter shots and half particles, in random order.
pub struct Births<H> {
    rng: Rng,
    due: usize,
    targets: Vec<H>,
    enemies: usize,
}

impl<H: Copy> Births<H> {
    /// Calls `spawn` for each birth of this frame.
    #[inline]
    pub fn each(&mut self, mut spawn: impl FnMut(Birth<H>) -> H) {
        for _ in 0..self.due {
            let rng = &mut self.rng;
            let (position, velocity, life) = (anywhere(rng), any_way(rng), Life(rng.u32(1..100)));
            match rng.u8(..4) {
                0 | 1 => _ = spawn(Birth::Particle((position, velocity, life, Tint([255; 4]), Weight(0.01)))),
                2 if !self.targets.is_empty() => {
                    let aim = Aim(self.targets[rng.usize(..TARGETS)]);
                    spawn(Birth::Shot((position, velocity, life, aim)));
                }
                _ => {
                    let enemy = spawn(Birth::Enemy((position, velocity, life, Health(1.0))));
                    self.targets.resize(TARGETS, enemy);
                    self.targets[self.enemies % TARGETS] = enemy;
                    self.enemies += 1;
                }
            }
        }
    }
}

/// A frame plays `systems`, then has `expire` destroy what [`age`] says is over, then calls `spawn`.
pub fn game<W: 'static, H: Copy + 'static>(
    tide: Tide,
    world: W,
    mut systems: impl FnMut(&mut W) + 'static,
    mut expire: impl FnMut(&mut W) + 'static,
    mut spawn: impl FnMut(&mut W, &mut Births<H>) + 'static,
    digest: fn(&mut W) -> u64,
) -> Game<W> {
    let mut births = Births { rng: seeded(), due: 400, targets: Vec::new(), enemies: 0 };
    if let Tide::Expiry = tide {
        let upkeep = Box::new(move |world: &mut W| spawn(world, &mut births));
        return Game { upkeep: Some(upkeep), ..Game::new(world, expire, digest) };
    }
    let mut number = 0;
    let frame = move |world: &mut W| {
        if let Tide::Waves = tide {
            births.due = [1_000, 100][number / WAVE % 2];
        }
        number += 1;
        systems(world);
        run(&mut expire, world);
        run(&mut |world: &mut W| spawn(world, &mut births), world);
    };
    Game::new(world, frame, digest)
}

/// The [`Game`] of a swarm in `$world`. `$home` calls [`home`] for each shot whose target is alive.
#[macro_export]
macro_rules! swarm {
    ($tide:expr, $world:ident, $system:ident, $home:expr, $expire:expr, $spawn:expr) => {{
        use $crate::frames::swarm::*;
        let mut steer_shots = $home;
        let mut others = $crate::systems! { $system, $world:
            chase(Velocity, position: Position, health: Health);
            fall(Velocity, weight: Weight);
            advance(Position, velocity: Velocity);
            fade(Tint);
            toughen(Health);
        };
        let systems = move |world: &mut _| {
            $crate::frames::run(&mut steer_shots, world);
            others(world);
        };
        let digest = $crate::digest!($system, $world: Position, Velocity, Life, Tint, Health);
        game($tide, $world, systems, $expire, $spawn, digest)
    }};
}

#[inline]
fn steer(velocity: &mut Velocity, from: &Position, to: [f32; 3], pull: f32) {
    velocity.0 = std::array::from_fn(|axis| velocity.0[axis] * 0.9 + (to[axis] - from.0[axis]) * pull);
}

#[inline]
pub fn home(velocity: &mut Velocity, position: &Position, target: &Position) {
    steer(velocity, position, target.0, 0.002);
}

/// The healthier an enemy, the harder it makes for the middle.
#[inline]
pub fn chase(velocity: &mut Velocity, position: &Position, health: &Health) {
    steer(velocity, position, [SIZE / 2.0; 3], health.0 * 1e-5);
}

#[inline]
pub fn fall(velocity: &mut Velocity, weight: &Weight) {
    velocity.0[1] -= weight.0;
}

#[inline]
pub fn fade(tint: &mut Tint) {
    tint.0[3] = tint.0[3].saturating_sub(3);
}

#[inline]
pub fn toughen(health: &mut Health) {
    health.0 = (health.0 + 2.0).min(HEALTHY.0);
}

/// Takes a frame off a life, and tells whether it is over.
#[inline]
pub fn age(life: &mut Life) -> bool {
    life.0 -= 1;
    life.0 == 0
}
