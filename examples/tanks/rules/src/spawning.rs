//! Tanks arrive, and shells and wrecks go.

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};
use space::{Arena, ChildOf, Pose, Vec2};

use crate::{Layer, Lifetime, OwnedBy, Respawn};

/// Random numbers. They are a resource, so that a restore or a load rewinds them too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dice(u32);

impl Dice {
    /// From -1 to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f32::from((self.0 >> 16) as i16) / 32_768.0
    }
}

type Waiting<'w, R> = View<'w, R, (Entity, &'static mut Respawn)>;

pub fn respawn<R: Layer>(waiting: Waiting<R>, arena: Res<Arena>, mut dice: ResMut<Dice>, mut commands: Commands<R>) {
    for (player, respawn) in waiting {
        respawn.0 = respawn.0.saturating_sub(1);
        if respawn.0 == 0
            && let Some(tank) = spawn_unit(&mut commands, "tank")
        {
            let position = Vec2(dice.roll() * arena.reach.0, dice.roll() * arena.reach.1) * 0.9;
            commands.add(tank, Pose { position, facing: (position * -1.0).direction() });
            commands.link::<OwnedBy>(tank, player);
            commands.remove::<Respawn>(player);
        }
    }
}

/// An edit may take a unit out of its file for a moment, which must not end the game.
pub fn spawn_unit<R: Layer>(commands: &mut Commands<R>, name: &str) -> Option<Entity> {
    commands.try_spawn_named::<ChildOf>(name).ok()
}

pub fn expire<R: Layer>(mortals: View<R, (Entity, &mut Lifetime)>, mut commands: Commands<R>) {
    for (entity, lifetime) in mortals {
        lifetime.0 = lifetime.0.saturating_sub(1);
        if lifetime.0 == 0 {
            commands.destroy(entity);
        }
    }
}
