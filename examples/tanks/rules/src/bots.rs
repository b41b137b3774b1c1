//! Bots circle the nearest enemy and fire at it.

use ecs_registry::prelude::*;
use ecs_registry::{Links, TargetOf};
use space::{ChildOf, Pose, Vec2};

use crate::{Bot, Gun, Input, Layer, OwnedBy, Tank};

/// How near a bot comes before it circles.
const STANDOFF: f32 = 14.0;
/// How near an enemy must be, and how near the line of fire, to be shot at.
const RANGE: f32 = 40.0;
const TOLERANCE: f32 = 2.0;

pub fn think<R: Layer>(
    mut bots: View<R, &mut Input, With<Bot>>,
    turrets: View<R, (&Pose, TargetOf<ChildOf>), With<Gun>>,
    tanks: View<R, (Entity, &Pose), With<Tank>>,
    owners: Links<R, OwnedBy>,
) {
    for (turret, tank) in &turrets {
        let Some(input) = owners.target(tank).and_then(|player| bots.get_mut(player)) else { continue };
        let Some((_, hull)) = tanks.get(tank) else { continue };
        let enemies = tanks.iter().filter(|&(other, _)| other != tank).map(|(_, enemy)| enemy.position - hull.position);
        let nearest = enemies.min_by(|a, b| a.length().total_cmp(&b.length()));
        *input = nearest.map_or(Input::default(), |enemy| attack(hull.facing, turret.facing, enemy));
    }
}

fn attack(hull: Vec2, turret: Vec2, enemy: Vec2) -> Input {
    let towards = |facing: Vec2, goal: Vec2| if facing.cross(goal) < 0.0 { -1 } else { 1 };
    let course = if enemy.length() > STANDOFF { enemy } else { Vec2(-enemy.1, enemy.0) };
    Input {
        throttle: 1,
        steer: towards(hull, course),
        aim: towards(turret, enemy),
        fire: (0.0..RANGE).contains(&turret.dot(enemy)) && turret.cross(enemy).abs() < TOLERANCE,
    }
}
