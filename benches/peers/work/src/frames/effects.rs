//! Units among as much scenery, and four statuses that come and go. In a frame 100 units gain one and 100 lose one, so
//! each status is on a random eighth of them.

use std::collections::VecDeque;

use bytemuck::Zeroable;
use fastrand::Rng;

use super::town::Sprite;
use super::{any_way, anywhere};
use crate::components::components;
use crate::{HEALTHY, Health, Position, Velocity, seeded};

const UNITS: usize = 20_000;
const GAINS: usize = 100;
/// The frames that a status lasts.
const DURATION: usize = 100;

components! {
    Burning(f32);
    Mending(f32);
    Pushed([f32; 3]);
    Dazed(f32);
}

pub const BURNING: Burning = Burning(0.5);
pub const MENDING: Mending = Mending(0.25);
pub const PUSHED: Pushed = Pushed([0.5, 0.0, -0.25]);
pub const DAZED: Dazed = Dazed(0.0625);

/// Each entity's components, in random order. Only units have a velocity and health.
pub fn cast() -> impl Iterator<Item = (Position, Sprite, Option<(Velocity, Health)>)> {
    let mut rng = seeded();
    let mut are_units: Vec<_> = (0..2 * UNITS).map(|number| number < UNITS).collect();
    rng.shuffle(&mut are_units);
    let member =
        move |is_unit: bool| (anywhere(&mut rng), Sprite::zeroed(), is_unit.then(|| (any_way(&mut rng), HEALTHY)));
    are_units.into_iter().map(member)
}

/// The units that lose one status in a frame, and those that then gain it.
pub struct Changes<H> {
    pub losses: Vec<H>,
    pub gains: Vec<H>,
}

/// Decides who gains and loses what.
pub struct Director<H> {
    rng: Rng,
    units: Vec<H>,
    has: Vec<[bool; 4]>,
    /// Each unit and status, oldest first.
    active: VecDeque<(usize, usize)>,
    changes: [Changes<H>; 4],
}

impl<H: Copy> Director<H> {
    pub fn new(units: Vec<H>) -> Self {
        let changes = std::array::from_fn(|_| Changes { losses: Vec::new(), gains: Vec::new() });
        Self { rng: seeded().fork(), units, has: vec![[false; 4]; UNITS], active: VecDeque::new(), changes }
    }

    /// The next frame's changes to each status.
    pub fn next_frame(&mut self) -> &[Changes<H>; 4] {
        for changes in &mut self.changes {
            changes.losses.clear();
            changes.gains.clear();
        }
        let over = self.active.len().saturating_sub(GAINS * (DURATION - 1));
        for (unit, status) in self.active.drain(..over) {
            self.has[unit][status] = false;
            self.changes[status].losses.push(self.units[unit]);
        }
        let wanted = self.active.len() + GAINS;
        while self.active.len() < wanted {
            let (unit, status) = (self.rng.usize(..UNITS), self.rng.usize(..4));
            if !std::mem::replace(&mut self.has[unit][status], true) {
                self.active.push_back((unit, status));
                self.changes[status].gains.push(self.units[unit]);
            }
        }
        &self.changes
    }
}

/// The [`Game`](super::Game) in `$world`. `$change(world, changes, value)` makes the [`Changes`] to one status.
#[macro_export]
macro_rules! effects {
    ($world:expr, $spawn:ident, $system:ident, $change:ident) => {{
        use $crate::frames::effects::*;
        let (mut world, mut units) = ($world, Vec::new());
        for (position, sprite, unit) in cast() {
            match unit {
                Some((velocity, health)) => units.push($spawn!(world, Unit, [position, sprite, velocity, health])),
                None => _ = $spawn!(world, Scenery, [position, sprite]),
            }
        }
        let mut director = Director::new(units);
        let mut systems = $crate::systems! { $system, world:
            burn(Health, burning: Burning);
            mend(Health, mending: Mending);
            push(Position, pushed: Pushed);
            veer(Velocity, dazed: Dazed);
            advance(Position, velocity: Velocity);
        };
        let frame = move |world: &mut _| {
            let [burning, mending, pushed, dazed] = director.next_frame();
            $change(world, burning, BURNING);
            $change(world, mending, MENDING);
            $change(world, pushed, PUSHED);
            $change(world, dazed, DAZED);
            systems(world);
        };
        let digest = $crate::digest!($system, world: Position, Velocity, Health);
        $crate::frames::Game::new(world, frame, digest)
    }};
}

#[inline]
pub fn burn(health: &mut Health, burning: &Burning) {
    health.0 = (health.0 - burning.0).max(0.0);
}

#[inline]
pub fn mend(health: &mut Health, mending: &Mending) {
    health.0 = (health.0 + mending.0).min(HEALTHY.0);
}

#[inline]
pub fn push(position: &mut Position, pushed: &Pushed) {
    crate::advance(position, &Velocity(pushed.0));
}

#[inline]
pub fn veer(velocity: &mut Velocity, dazed: &Dazed) {
    velocity.0[0] -= velocity.0[2] * dazed.0;
    velocity.0[2] += velocity.0[0] * dazed.0;
}
