//! A tank game in three crates, and two registries that are made from them.
//!
//! `space` says where things are, `physics` moves them, and `rules` makes a game of it. Each declares a layer and has
//! an `install` function, and none knows the registry.

#![forbid(unsafe_code)]

mod client;

use std::time::Duration;

use ecs_registry::prelude::*;
use ecs_registry::{Prefab, Prefabs};
use serde::de::DeserializeOwned;

pub use client::{Client, Flash, Sprite, draw, presentation};

/// The time that each step of the game stands for.
pub const STEP: Duration = Duration::from_millis(20);

registry! {
    /// The game, and nothing else.
    pub struct Server {
        capacity: 4096,
        layers: [space, physics, rules],
        components: {},
    }
}

/// The systems of the game, for either registry. The crates' labels put them in order.
pub fn simulation<R: rules::Layer>() -> Schedule<R>
where
    Prefabs<R>: DeserializeOwned,
    Prefab<R>: Send,
{
    let mut schedule = Schedule::new();
    schedule.set_step(STEP);
    space::install(&mut schedule);
    physics::install(&mut schedule);
    rules::install(&mut schedule);
    schedule
}

/// A game of this many bots.
pub fn skirmish<R: rules::Layer>(bots: u32) -> R {
    let mut world = R::new();
    for _ in 0..bots {
        let player = rules::join(&mut world);
        world.add(player, rules::Bot);
    }
    world
}

/// The frames that make up exactly this many steps at this frame rate. The last may be short.
pub fn frames(steps: u32, per_second: u32) -> impl Iterator<Item = Duration> {
    let (mut left, frame) = (STEP * steps, Duration::from_secs(1) / per_second);
    std::iter::from_fn(move || {
        let dt = frame.min(left);
        left -= dt;
        (!dt.is_zero()).then_some(dt)
    })
}
