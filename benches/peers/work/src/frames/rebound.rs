//! One system, whose branch writes two components for a random half of the entities.

use super::{any_way, anywhere};
use crate::{Health, Position, Velocity, advance, seeded};

pub fn bodies(count: usize) -> impl Iterator<Item = (Position, Velocity, Health)> {
    let mut rng = seeded();
    (0..count).map(move |_| (anywhere(&mut rng), any_way(&mut rng), Health(rng.f32() * 100.0)))
}

#[inline]
pub fn bounce(position: &mut Position, velocity: &mut Velocity, health: &Health) {
    if health.0 < 50.0 {
        advance(position, velocity);
        velocity.0 = [-velocity.0[0], -velocity.0[1], -velocity.0[2]];
    }
}

/// The [`Game`](super::Game) of `$count` bodies in `$world`. `$pass` calls [`bounce`] for each.
#[macro_export]
macro_rules! rebound {
    ($count:expr, $world:expr, $spawn:ident, $system:ident, $pass:expr) => {{
        let mut world = $world;
        for (position, velocity, health) in $crate::frames::rebound::bodies($count) {
            _ = $spawn!(world, Body, [position, velocity, health]);
        }
        let digest = $crate::digest!($system, world: Position, Velocity);
        $crate::frames::Game::new(world, $pass, digest)
    }};
}
