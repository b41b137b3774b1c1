//! Players, and tanks that drive, shoot and respawn.

#![forbid(unsafe_code)]

mod bots;
mod components;
mod controls;
mod damage;
mod spawning;

use ecs_registry::prelude::*;
use ecs_registry::{Prefab, Prefabs, layer};
use serde::de::DeserializeOwned;

pub use self::rules::*;
pub use components::*;
use spawning::Dice;

layer! {
    /// The layer.
    pub mod rules {
        needs: [space, physics],
        components: {
            Player: Packed,
            Input: Packed,
            Bot: Empty,
            Respawn: Packed,
            Tank: Packed,
            Health: Packed,
            Gun: Packed,
            Shell: Dense,
            Wreck: Empty,
            Lifetime: Dense,
        },
        resources: { Steps, Dice },
        relations: { OwnedBy: Loose },
    }
}

/// Labels the systems that act on each player's `Input`. Write it before them.
pub struct Controls;

/// Adds this crate's systems.
pub fn install<R: Layer>(schedule: &mut Schedule<R>)
where
    Prefabs<R>: DeserializeOwned,
    Prefab<R>: Send,
{
    let prefabs: Prefabs<R> = toml::from_str(include_str!("../prefabs.toml")).expect("prefabs.toml is well formed");
    let [tank, wreck, shell] = ["tank", "wreck", "shell"].map(|name| prefabs[name].clone());

    schedule.add(Phase::Fixed, bots::think::<R>).before::<Controls>();
    schedule
        .add(Phase::Fixed, (controls::drive::<R>, controls::shoot(shell)))
        .label::<Controls>()
        .before::<physics::Step>();
    schedule
        .add(Phase::Fixed, (damage::hit(wreck), spawning::expire::<R>, spawning::respawn(tank), count_step))
        .after::<physics::Step>()
        .before::<space::Placing>();
}

fn count_step(mut steps: ResMut<Steps>) {
    steps.0 = steps.0.wrapping_add(1);
}

/// Adds a player, whose tank appears in the next step.
pub fn join<R: Layer>(world: &mut R) -> Entity {
    let seat = world.view::<&Player>().iter().map(|player| player.seat + 1).max().unwrap_or(0);
    world.spawn((Player { seat, kills: 0, deaths: 0 }, Input::default(), Respawn(0)))
}

/// A player's tank, unless it is waiting for one.
pub fn tank_of<R: Layer>(world: &R, player: Entity) -> Option<Entity> {
    world.sources::<OwnedBy>(player).find(|&owned| world.has::<Tank>(owned))
}
