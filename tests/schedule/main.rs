//! Schedules. Each topic is compiled once for each memory, against the concrete type, as a game would use it.

#![cfg(feature = "alloc")]
#![allow(clippy::duplicate_mod)]

#[path = "../probe/mod.rs"]
mod probe;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ecs_registry::prelude::*;
use probe::{Probe, catch, panic_text};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pos(u32);
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Health(u32);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Player;
#[derive(Clone, Copy, Debug, PartialEq)]
struct Score(u32);
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Paused(bool);
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Hit(u32);

const PHASES: [Phase; 5] = [Phase::FrameStart, Phase::Simulation, Phase::PreRender, Phase::Render, Phase::FrameEnd];
const FRAME: Duration = ms(10);

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// What local systems saw. It is outside the registry, so a restore leaves it alone.
struct Log<T>(Rc<RefCell<Vec<T>>>);

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: 'static> Log<T> {
    fn new() -> Self {
        Self(Rc::default())
    }

    fn extend(&self, entries: impl IntoIterator<Item = T>) {
        self.0.borrow_mut().extend(entries);
    }

    /// The entries since the last call.
    fn take(&self) -> Vec<T> {
        self.0.take()
    }

    /// A system that writes this entry.
    fn note(&self, entry: T) -> impl FnMut() + use<T>
    where
        T: Copy,
    {
        let log = self.clone();
        move || log.extend([entry])
    }
}

impl Log<u32> {
    /// A system that writes down each hit.
    fn hits(&self) -> impl FnMut(Events<Hit>) + use<> {
        let log = self.clone();
        move |hits| log.extend(hits.iter().map(|hit| hit.0))
    }

    /// A system that writes down its `Dt` in milliseconds.
    fn dts(&self) -> impl FnMut(Dt) + use<> {
        let log = self.clone();
        move |dt| log.extend([dt.0.as_millis() as u32])
    }
}

/// Sends a hit with the next number, from 0.
fn send_next(mut score: ResMut<Score>, mut hits: EventsMut<Hit>) {
    hits.send(Hit(score.0));
    score.0 += 1;
}

fn unpaused(paused: Res<Paused>) -> bool {
    !paused.0
}

fn frames<R: Registry>(count: usize, schedule: &mut Schedule<R>, world: &mut R) {
    (0..count).for_each(|_| schedule.run(world, FRAME));
}

/// Fills the queue of hits, and tells how many it held before.
fn hits_held(world: &mut impl HasEvent<Hit>) -> usize {
    8 - (0..).take_while(|_| world.try_send(Hit(u32::MAX)).is_ok()).count()
}

macro_rules! world {
    ($memory:ident) => {
        use crate::*;

        registry! {
            pub(crate) struct World {
                capacity: 200,
                memory: $memory,
                placement: Lowest,
                commands: 2048,
                components: { Pos: Dense, Health: Tracked<Dense>, Player: Sparse<1>, Probe: Dense },
                resources: { Score: Score(0), Paused: Paused(false) },
                events: { Hit: 8, Probe: 2 },
            }
        }
    };
}

#[path = "."]
mod heap {
    world!(Heap);

    mod commands;
    mod conditions;
    mod disabled;
    mod exactly_once;
    mod fixed_phase;
    mod frame_end;
    mod holding;
    mod labels;
    mod order;
    mod overflow;
    mod panics;
    mod pausing;
    mod reactions;
    mod removals;
    mod rewinding;
    mod timers;
    mod timings;
    mod transient;
    mod whole_registry;
}

#[path = "."]
mod inline {
    world!(Inline);

    mod commands;
    mod disabled;
    mod exactly_once;
    mod frame_end;
    mod holding;
    mod overflow;
    mod pausing;
    mod removals;
    mod rewinding;
    mod transient;

    #[test]
    fn a_slow_reader_is_told_how_many_removals_it_missed() {
        let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
        let seen = log.clone();
        schedule.add_local(Phase::Simulation, |world: &mut World| {
            world.spawn_batch((0..90).map(|_| (Health(0),)));
            world.clear();
        });
        let read = move |removed: Removed<World, Health>| seen.extend([(removed.len(), removed.missed())]);
        schedule.add_local(Phase::Render, read).every(3 * FRAME);
        frames(6, &mut schedule, &mut world);
        assert_eq!(log.take(), [(200, 70), (200, 70)]);
    }
}

mod errors;
mod identity;
mod model;
#[cfg(feature = "rayon")]
mod random_schedules;
#[cfg(feature = "serde")]
mod saving;
mod scale;
mod states;
#[cfg(feature = "rayon")]
mod threads;
mod unnamed;
