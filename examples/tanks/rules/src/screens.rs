//! The menu, the pause and the end of a match.

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};
use space::Pose;

use crate::{Layer, Player, Respawn, Steps};

/// The game's state. A registry starts in the middle of a match, as a server wants it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    /// The arena is empty.
    Menu,
    /// The only one in which time passes.
    #[default]
    Playing,
    /// The match waits.
    Paused,
    /// Someone has reached the goal.
    GameOver,
}

/// The kills that win a match. With none, it never ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Goal(pub Option<u32>);

/// The condition of every system that plays the match, so that they all pause together.
pub fn is_playing(screen: Res<State<Screen>>) -> bool {
    screen.get() == Screen::Playing
}

/// What the one button does: it starts, pauses, resumes, and goes back to the menu.
pub fn press_button(mut screen: ResMut<State<Screen>>) {
    let next = match screen.get() {
        Screen::Menu | Screen::Paused => Screen::Playing,
        Screen::Playing => Screen::Paused,
        Screen::GameOver => Screen::Menu,
    };
    screen.set(next);
}

pub fn referee<R: Layer>(players: View<R, &Player>, goal: Res<Goal>, mut screen: ResMut<State<Screen>>) {
    if goal.0.is_some_and(|goal| players.iter().any(|player| player.kills >= goal)) {
        screen.set(Screen::GameOver);
    }
}

pub fn set_up<R: Layer>(players: View<R, (Entity, &mut Player)>, mut steps: ResMut<Steps>, mut commands: Commands<R>) {
    *steps = Steps(0);
    for (entity, player) in players {
        (player.kills, player.deaths) = (0, 0);
        commands.add(entity, Respawn(0));
    }
}

pub fn tear_down<R: Layer>(in_arena: View<R, Entity, With<Pose>>, mut commands: Commands<R>) {
    in_arena.iter().for_each(|entity| commands.destroy(entity));
}
