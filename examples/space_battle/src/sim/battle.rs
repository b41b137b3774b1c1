//! A registry and the schedule that drives it.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, ensure};
use ecs_registry::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Arena, Blueprints, Bullet, Class, Fleet, Helm, Rng, Score, Ship, World};
use super::{deaths, flight, grid, reinforcements, weapons};

/// The time that one frame simulates.
pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// How many frames have been played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame(pub u64);

/// A frame, system by system. What they spawn and destroy takes effect at the end of each phase.
fn schedule() -> Schedule<World> {
    let mut schedule = Schedule::new();

    schedule.add(Phase::FrameStart, reinforcements::reinforce).every(Duration::from_millis(200));

    schedule.add(Phase::Simulation, flight::advance);
    schedule.add(Phase::Simulation, grid::map_ships);
    schedule.add(Phase::Simulation, flight::retarget).every(Duration::from_millis(250));
    schedule.add(Phase::Simulation, flight::flock);
    schedule.add(Phase::Simulation, flight::home_in);
    schedule.add(Phase::Simulation, weapons::fire);
    schedule.add(Phase::Simulation, weapons::find_hits);
    schedule.add(Phase::Simulation, weapons::deal_damage);
    schedule.add(Phase::Simulation, weapons::expire);
    schedule.add(Phase::Simulation, deaths::die);

    schedule.add(Phase::FrameEnd, deaths::explode);
    schedule.add(Phase::FrameEnd, deaths::keep_score);
    schedule.add(Phase::FrameEnd, deaths::decorate);

    schedule
}

/// A battle in progress. All of its state is in `world`, the schedule's timers included.
pub struct Battle {
    pub world: World,
    pub schedule: Schedule<World>,
}

impl Battle {
    /// Lines up two fleets. The same arguments give the same battle.
    pub fn new(ships: usize, seed: u64, blueprints: Blueprints) -> Result<Self> {
        blueprints.check()?;
        let mut world = World::new();
        *world.resource_mut::<Arena>() = Arena::new(ships)?;
        *world.resource_mut::<Blueprints>() = blueprints;
        *world.resource_mut::<Rng>() = Rng(seed);
        world.run(reinforcements::reinforce);
        Ok(Self { world, schedule: schedule() })
    }

    /// Carries on from a loaded registry. Someone may have edited the save, so this checks what the systems rely on.
    pub fn resume(world: World) -> Result<Self> {
        world.resource::<Blueprints>().check()?;

        let has_flagship = |fleet| {
            let mut steered = world.view::<(&Fleet, &Class)>().with::<Helm>().into_iter();
            steered.any(|ship| ship == (&fleet, &Class::Flagship))
        };
        let flagships = Fleet::BOTH.into_iter().filter(|&fleet| has_flagship(fleet)).count();
        ensure!(world.count::<Helm>() == flagships, "only the flagship of each fleet can have a `Helm`");

        Ok(Self { world, schedule: schedule() })
    }

    /// Plays one frame.
    pub fn step(&mut self) {
        self.schedule.run(&mut self.world, STEP);
        self.world.resource_mut::<Frame>().0 += 1;
    }

    /// Sets the course of a fleet's flagship. Zero leaves it to fly itself.
    pub fn steer(&mut self, fleet: Fleet, course: Vec2) {
        for (helm, &owner) in self.world.view_mut::<(&mut Helm, &Fleet)>() {
            if owner == fleet {
                helm.course = course.try_normalize();
            }
        }
    }

    pub fn outcome(&self) -> Outcome {
        Outcome {
            frame: *self.world.resource::<Frame>(),
            score: *self.world.resource::<Score>(),
            ships: self.world.count::<Ship>(),
            bullets: self.world.count::<Bullet>(),
            checksum: self.world.checksum(),
        }
    }
}

/// How a battle stands. The checksum covers every entity and resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub frame: Frame,
    pub score: Score,
    pub ships: usize,
    pub bullets: usize,
    pub checksum: u64,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { frame: Frame(frame), score: Score { blue, red }, ships, bullets, checksum } = self;
        write!(f, "frame {frame}: blue {blue}, red {red}; {ships} ships, {bullets} bullets; checksum {checksum:016x}")
    }
}
