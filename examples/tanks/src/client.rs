//! The client: the same layers, and what it takes to show them.

use ecs_registry::TargetOf;
use ecs_registry::prelude::*;
use rules::{Goal, Health, OwnedBy, Player, Screen, Shell, Tank, Wreck};
use space::{Arena, Pose};

registry! {
    /// Its own components are transient, so its saves and checksums are the server's.
    pub struct Client {
        capacity: 4096,
        layers: [space, physics, rules { Health: Tracked<Packed> }],
        components: {
            #[transient]
            Sprite: Dense,
            #[transient]
            Flash: Packed,
        },
    }
}

/// What an entity looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite(pub char);

/// The frames for which a tank still glows from a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash(pub u32);

/// The systems that keep the client's own components up to date. Run it after each frame of the simulation.
pub fn presentation() -> Schedule<Client> {
    let mut schedule = Schedule::transient();
    schedule.add(Phase::PreRender, (dress_tanks, dress::<Shell, '.'>, dress::<Wreck, 'x'>, fade, flash));
    schedule
}

/// Has a `T`, and no sprite yet.
type Bare<T> = (With<T>, Without<Sprite>);

fn dress_tanks(
    bare: View<Client, (Entity, TargetOf<OwnedBy>), Bare<Tank>>,
    players: View<Client, &Player>,
    mut commands: Commands<Client>,
) {
    for (tank, player) in &bare {
        let seat = players.get(player).and_then(|player| char::from_digit(player.seat, 36));
        commands.add(tank, Sprite(seat.unwrap_or('?')));
    }
}

fn dress<T: 'static, const LOOK: char>(bare: View<Client, Entity, Bare<T>>, mut commands: Commands<Client>)
where
    Client: Has<T>,
{
    bare.iter().for_each(|entity| commands.add(entity, Sprite(LOOK)));
}

fn fade(glowing: View<Client, (Entity, &mut Flash)>, mut commands: Commands<Client>) {
    for (tank, flash) in glowing {
        flash.0 = flash.0.saturating_sub(1);
        if flash.0 == 0 {
            commands.remove::<Flash>(tank);
        }
    }
}

/// A tank that has just appeared has no sprite yet, and was not hit.
fn flash(hit: View<Client, Entity, (Changed<Health>, With<Sprite>)>, mut commands: Commands<Client>) {
    hit.iter().for_each(|tank| commands.add(tank, Flash(6)));
}

/// The line that each screen shows.
pub fn banner<R: rules::Layer>(screen: Res<State<Screen>>, goal: Res<Goal>, players: View<R, &Player>) -> String {
    let leader = players.iter().min_by_key(|player| (std::cmp::Reverse(player.kills), player.seat));
    match (screen.get(), goal.0, leader) {
        (Screen::Menu, Some(kills), _) => format!("TANKS: the first to {kills} kills wins"),
        (Screen::Menu, None, _) => "TANKS".into(),
        (Screen::Playing, ..) => "FIGHT".into(),
        (Screen::Paused, ..) => "PAUSED".into(),
        (Screen::GameOver, _, Some(winner)) => format!("GAME OVER: tank {} wins", winner.seat),
        (Screen::GameOver, _, None) => "GAME OVER".into(),
    }
}

/// The arena as text.
pub fn draw(sprites: View<Client, (&Pose, &Sprite, Option<&Flash>)>, arena: Res<Arena>) -> String {
    const COLUMNS: usize = 72;
    const ROWS: usize = 18;
    let cell = |at: f32, reach: f32, cells: usize| {
        (at.abs() < reach).then_some(((at / reach + 1.0) / 2.0 * cells as f32) as usize)
    };

    let mut grid = [[' '; COLUMNS]; ROWS];
    for (pose, sprite, flash) in &sprites {
        if let Some(column) = cell(pose.position.0, arena.reach.0, COLUMNS)
            && let Some(row) = cell(-pose.position.1, arena.reach.1, ROWS)
        {
            grid[row.min(ROWS - 1)][column.min(COLUMNS - 1)] = if flash.is_some() { '*' } else { sprite.0 };
        }
    }
    let edge = format!("+{}+\n", "-".repeat(COLUMNS));
    let rows: String = grid.iter().map(|row| format!("|{}|\n", String::from_iter(row))).collect();
    format!("{edge}{rows}{edge}")
}
