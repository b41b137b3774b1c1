//! Tanks do what their players' inputs say.

use ecs_registry::prelude::*;
use physics::Velocity;
use space::{ChildOf, Offset, Pose};

use crate::spawning::spawn_unit;
use crate::{Gun, Input, Layer, OwnedBy, Tank};

/// In radians a second.
const HULL_TURN: f32 = 1.5;
const TURRET_TURN: f32 = 3.0;
/// A shell starts this far from its turret, clear of its own tank.
const BARREL: f32 = 2.25;
const SHELL_SPEED: f32 = 30.0;

params! {
    /// Who drives each tank.
    pub struct Drivers<'w, R: Layer> {
        owners: Links<'w, R, OwnedBy>,
        inputs: View<'w, R, (Entity, &'static Input)>,
    }
}

impl<R: Layer> Drivers<'_, R> {
    /// A tank's player and its input. A tank whose player has left stands still.
    fn of(&self, tank: Entity) -> (Entity, Input) {
        let driver = self.owners.target(tank).and_then(|player| self.inputs.get(player));
        driver.map_or((Entity::DANGLING, Input::default()), |(player, input)| (player, *input))
    }
}

fn sign(control: i8) -> f32 {
    f32::from(control.signum())
}

pub fn drive<R: Layer>(mut tanks: View<R, (Entity, &Tank, &mut Pose, &mut Velocity)>, drivers: Drivers<R>, dt: Dt) {
    tanks.each(|(entity, tank, pose, velocity)| {
        let (_, input) = drivers.of(entity);
        pose.facing = pose.facing.turned(sign(input.steer) * HULL_TURN * dt.secs());
        velocity.0 = pose.facing * (sign(input.throttle) * tank.speed);
    });
}

type Turrets<'w, R> = View<'w, R, (&'static mut Gun, &'static mut Offset, &'static Pose, TargetOf<ChildOf>)>;

pub fn shoot<R: Layer>(turrets: Turrets<R>, drivers: Drivers<R>, mut commands: Commands<R>, dt: Dt) {
    for (gun, Offset(mount), &Pose { position, facing }, tank) in turrets {
        let (player, input) = drivers.of(tank);
        mount.facing = mount.facing.turned(sign(input.aim) * TURRET_TURN * dt.secs());
        gun.ready_in = gun.ready_in.saturating_sub(1);
        if input.fire
            && gun.ready_in == 0
            && let Some(shot) = spawn_unit(&mut commands, "shell")
        {
            gun.ready_in = gun.reload;
            commands
                .insert(shot, (Pose { position: position + facing * BARREL, facing }, Velocity(facing * SHELL_SPEED)));
            commands.link::<OwnedBy>(shot, player);
        }
    }
}
