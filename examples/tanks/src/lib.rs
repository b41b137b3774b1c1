//! A tank game in three crates, and two registries that are made from them.
//!
//! `space` says where things are, `physics` moves them, and `rules` makes a game of it. Each declares a layer and has
//! an `install` function, and none knows the registry.

#![forbid(unsafe_code)]

mod client;
mod units;

use std::time::Duration;

use ecs_registry::ReadsPrefabs;
use ecs_registry::prelude::*;

pub use client::{Client, Flash, Sprite, banner, draw, presentation};
pub use units::{load_modded_units, load_units};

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
pub fn simulation<R: rules::Layer>() -> Schedule<R> {
    let mut schedule = Schedule::new();
    schedule.set_step(STEP);
    space::install(&mut schedule, rules::is_playing);
    physics::install(&mut schedule, rules::is_playing);
    rules::install(&mut schedule);
    schedule
}

/// A game of this many bots.
pub fn skirmish<R: rules::Layer + ReadsPrefabs>(bots: u32) -> R {
    let mut world = R::new();
    load_units(&mut world).expect("the units are well formed");
    for _ in 0..bots {
        let player = rules::join(&mut world);
        world.add(player, rules::Bot);
    }
    world
}

/// The menu of a match of bots that ends at this many kills.
pub fn tournament<R: rules::Layer + ReadsPrefabs>(bots: u32, kills: u32) -> R {
    let mut world: R = skirmish(bots);
    *world.resource_mut() = rules::Goal(Some(kills));
    *world.resource_mut() = State::new(rules::Screen::Menu);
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
