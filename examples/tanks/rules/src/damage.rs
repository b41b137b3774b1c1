//! Shells burst, and tanks become wrecks.

use ecs_registry::prelude::*;
use physics::Collided;
use space::Pose;

use crate::spawning::spawn_unit;
use crate::{Health, Layer, OwnedBy, Player, Respawn, Shell};

const RESPAWN: Respawn = Respawn(120);

params! {
    /// What a hit can change.
    pub struct Combat<'w, R: Layer> {
        shells: View<'w, R, &'static Shell>,
        tanks: View<'w, R, (&'static mut Health, &'static Pose)>,
        players: View<'w, R, &'static mut Player>,
        owners: Links<'w, R, OwnedBy>,
        commands: Commands<'w, R>,
    }
}

pub fn hit<R: Layer>(collisions: Events<Collided>, mut combat: Combat<R>) {
    for &Collided(a, b) in collisions.iter() {
        combat.strike(a, b);
        combat.strike(b, a);
    }
}

impl<R: Layer> Combat<'_, R> {
    fn strike(&mut self, shell: Entity, tank: Entity) {
        let Some(&Shell { damage }) = self.shells.get(shell) else { return };
        self.commands.destroy(shell);

        // A tank with no health was destroyed by another shell in this step.
        let Some((health, &pose)) = self.tanks.get_mut(tank).filter(|(health, _)| health.0 > 0) else { return };
        health.0 = health.0.saturating_sub(damage);
        if health.0 == 0 {
            self.commands.destroy(tank);
            if let Some(wreck) = spawn_unit(&mut self.commands, "wreck") {
                self.commands.add(wreck, pose);
            }
            self.score(self.owners.target(shell), self.owners.target(tank));
        }
    }

    fn score(&mut self, winner: Option<Entity>, loser: Option<Entity>) {
        if winner != loser
            && let Some(player) = winner.and_then(|winner| self.players.get_mut(winner))
        {
            player.kills = player.kills.saturating_add(1);
        }
        if let Some(loser) = loser
            && let Some(player) = self.players.get_mut(loser)
        {
            player.deaths = player.deaths.saturating_add(1);
            self.commands.add(loser, RESPAWN);
        }
    }
}
