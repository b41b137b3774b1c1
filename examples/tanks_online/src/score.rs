//! What a client measures of its own play, for `host.rs` to judge. A game needs none of this.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use ecs_registry::prelude::*;
use physics::{Body, Velocity};
use rules::{Input, OwnedBy, Player, Shell, Tank};
use space::Pose;
use tanks::Client;

use crate::protocol::BOTS;

/// A solid body whose centre is this near may push the tank.
const NEAR: f32 = 4.5;

#[derive(Clone, Copy, Default)]
pub struct Share {
    good: u32,
    pub all: u32,
}

#[derive(Default)]
pub struct Counts {
    pub answered: Share,
    pub exact: Share,
    pub moved: Share,
}

#[derive(Default)]
pub struct Score {
    pub counts: Counts,
    has_fired: bool,
    /// Where the tank was first shown after each input.
    predictions: BTreeMap<u64, Pose>,
    /// The tank, and the server's steps that had no input for it. The predictions stand while these stay the same.
    basis: Option<(Entity, u64)>,
    /// Where each bot was last drawn.
    drawn: HashMap<Entity, Pose>,
    /// The times that one stood still since any moved. They count unless the server turns out to be gone.
    stalled: u32,
}

impl Score {
    pub fn start_connection(&mut self) {
        *self = Self { counts: std::mem::take(&mut self.counts), ..Self::default() };
    }

    /// A tick has arrived, which has `used` inputs in it.
    pub fn tick(&mut self, world: &Client, player: Entity, tick: u64, used: u64) {
        if !self.has_fired && world.sources::<OwnedBy>(player).any(|owned| world.has::<Shell>(owned)) {
            self.has_fired = true;
            println!("fired at tick {tick}");
        }
        let tank = lone_tank(world, player);
        let basis = tank.map(|(tank, _)| (tank, tick - used));
        if std::mem::replace(&mut self.basis, basis) != basis {
            self.predictions.clear();
        }
        if let (Some((_, pose)), Some(predicted)) = (tank, self.predictions.remove(&used)) {
            self.counts.exact.count(pose == predicted);
        }
    }

    /// The player has just given its input of this number.
    pub fn predicted(&mut self, world: &Client, player: Entity, input: Input, number: u64) {
        let tank = rules::tank_of(world, player).and_then(|tank| world.fetch::<(&Pose, &Velocity)>(tank));
        if let Some((pose, velocity)) = tank {
            self.counts.answered.count(pose.facing.dot(velocity.0) * f32::from(input.throttle) > 0.0);
        }
        match lone_tank(world, player) {
            Some((_, pose)) if self.basis.is_some() => _ = self.predictions.insert(number, pose),
            _ => self.predictions.clear(),
        }
    }

    /// Bots always steer, so each must be drawn differently in each frame.
    pub fn drawn(&mut self, world: &Client, pose_of: impl Fn(Entity) -> Option<Pose>) {
        let is_bot = |tank| {
            world
                .target::<OwnedBy>(tank)
                .and_then(|owner| world.get::<Player>(owner))
                .is_some_and(|player| player.seat < BOTS)
        };
        for tank in world.view::<Entity>().with::<Tank>().iter().filter(|&tank| is_bot(tank)) {
            let Some(pose) = pose_of(tank) else { continue };
            match self.drawn.insert(tank, pose) {
                Some(last) if last == pose => self.stalled += 1,
                Some(_) => {
                    self.counts.moved.count(true);
                    self.counts.moved.all += std::mem::take(&mut self.stalled);
                }
                None => {}
            }
        }
    }
}

/// A player's tank, if nothing solid is near it.
fn lone_tank(world: &Client, player: Entity) -> Option<(Entity, Pose)> {
    let tank = rules::tank_of(world, player)?;
    let (pose, bodies) = (*world.get::<Pose>(tank)?, world.view::<(&Pose, &Body)>());
    let near = bodies.iter().filter(|(other, body)| body.solid && (other.position - pose.position).length() < NEAR);
    (near.count() == 1).then_some((tank, pose))
}

impl Share {
    fn count(&mut self, is_good: bool) {
        self.good += u32::from(is_good);
        self.all += 1;
    }

    pub fn is_at_least(self, percent: u32) -> bool {
        100 * self.good >= percent * self.all
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.good, self.all)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.answered, self.exact, self.moved)
    }
}

impl FromStr for Counts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = Vec::from_iter(text.split([' ', ',']).filter_map(|word| word.parse().ok()));
        let (&[answered, exact, moved], []) = numbers.as_chunks() else { bail!("`{text}` is not three shares") };
        let [answered, exact, moved] = [answered, exact, moved].map(|[good, all]| Share { good, all });
        Ok(Self { answered, exact, moved })
    }
}
