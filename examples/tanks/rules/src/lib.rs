//! Players, and tanks that drive, shoot and respawn.

#![forbid(unsafe_code)]

mod bots;
mod components;
mod controls;
mod damage;
mod screens;
mod spawning;

use ecs_registry::prelude::*;

pub use self::rules::*;
pub use components::*;
pub use screens::{Goal, Screen, is_playing, press_button};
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
            FromPrefab: Dense,
        },
        resources: { Steps, Dice, Goal, Screen = State<Screen>, #[transient] Units = Prefabs<Self> },
        relations: { OwnedBy: Loose },
    }
}

/// Labels the systems that act on each player's `Input`. Write it before them.
pub struct Controls;

/// Adds this crate's systems. They spawn the prefabs `tank`, `wreck` and `shell`, which the game must load.
pub fn install<R: Layer>(schedule: &mut Schedule<R>) {
    schedule.add(Phase::Fixed, bots::think::<R>).before::<Controls>().run_if(is_playing);
    schedule
        .add(Phase::Fixed, (controls::drive::<R>, controls::shoot::<R>))
        .label::<Controls>()
        .before::<physics::Step>()
        .run_if(is_playing);
    schedule
        .add(Phase::Fixed, (spawning::expire::<R>, spawning::respawn::<R>, count_step, screens::referee::<R>))
        .after::<physics::Step>()
        .before::<space::Placing>()
        .run_if(is_playing);

    schedule.on_event::<physics::Collided>(damage::hit::<R>);
    schedule.on_exit(Screen::Menu, screens::set_up::<R>);
    schedule.on_enter(Screen::Menu, screens::tear_down::<R>);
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
