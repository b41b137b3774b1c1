//! One system finds the ships that die. The others hear of it through an event, and know nothing of each other.

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Blueprints, Fleet, Frame, Health, Medal, Position, Ship, World};

/// Sent when a ship dies.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Killed {
    pub fleet: Fleet,
    pub position: Position,
    pub by: Option<Entity>,
}

/// How many enemy ships each fleet has destroyed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub blue: u64,
    pub red: u64,
}

type JustHit = (With<Ship>, Changed<Health>);

pub fn die(
    ships: View<World, (Entity, &Health, Val<Position>, &Fleet), JustHit>,
    mut killed: EventsMut<Killed>,
    mut commands: Commands<World>,
) {
    for (ship, health, position, &fleet) in ships {
        if health.lost >= health.max {
            killed.send(Killed { fleet, position, by: health.last_attacker });
            commands.destroy(ship);
        }
    }
}

pub fn explode(killed: Events<Killed>, blueprints: Res<Blueprints>, mut commands: Commands<World>) {
    for death in killed.iter() {
        if let Ok(blast) = commands.try_spawn(&blueprints.blast) {
            commands.add(blast, death.position);
        }
    }
}

pub fn keep_score(killed: Events<Killed>, mut score: ResMut<Score>) {
    for death in killed.iter() {
        match death.fleet.enemy() {
            Fleet::Blue => score.blue += 1,
            Fleet::Red => score.red += 1,
        }
    }
}

/// Decorates each killer. A command aimed at one that has since died is dropped.
pub fn decorate(killed: Events<Killed>, frame: Res<Frame>, mut commands: Commands<World>) {
    for killer in killed.iter().filter_map(|death| death.by) {
        commands.add(killer, Medal { won: *frame });
    }
}
