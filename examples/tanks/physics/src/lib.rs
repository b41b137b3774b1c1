//! Round bodies that move and collide.

#![forbid(unsafe_code)]

mod broad_phase;
#[cfg(feature = "odometer")]
mod odometer;

use ecs::Condition;
use ecs::prelude::*;
use serde::{Deserialize, Serialize};
use space::{Arena, Pose, Vec2};

pub use self::physics::*;
use broad_phase::Sweep;

layer! {
    /// The layer.
    pub mod physics {
        needs: [space],
        components: {
            Velocity: Dense,
            Body: Dense,
            #[cfg(feature = "odometer")]
            Odometer = odometer::Odometer: Packed,
        },
        resources: { #[transient] Sweep },
        events: { Collided: 1024 },
    }
}

/// Distance per second. A body with none is never moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Velocity(pub Vec2);

/// A disc that collides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Its size.
    pub radius: f32,
    /// Solid bodies push each other apart, and stay in the arena. Others only report what they touch.
    pub solid: bool,
}

/// Two bodies overlapped in this step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collided(pub Entity, pub Entity);

/// Labels the step of physics. Set velocities before it, and read collisions after it.
pub struct Step;

/// Adds this crate's systems, to run while the game's condition holds.
pub fn install<R: Layer, P>(schedule: &mut Schedule<R>, is_running: impl Condition<R, P> + Copy) {
    schedule
        .add(Phase::Fixed, (integrate::<R>, broad_phase::sort::<R>, collide::<R>, confine::<R>))
        .label::<Step>()
        .before::<space::Placing>()
        .run_if(is_running);
    #[cfg(feature = "odometer")]
    schedule.add(Phase::Fixed, odometer::count::<R>).label::<Step>().run_if(is_running);
}

fn integrate<R: Layer>(mut movers: View<R, (&mut Pose, &Velocity)>, dt: Dt) {
    movers.each(|(pose, velocity)| pose.position = pose.position + velocity.0 * dt.secs());
}

fn collide<R: Layer>(
    sweep: Res<Sweep>,
    mut bodies: View<R, (&mut Pose, &Body, Option<&Velocity>)>,
    mut collisions: EventsMut<Collided>,
) {
    for (a, b) in sweep.neighbours() {
        let Some([(pose_a, body_a, moves_a), (pose_b, body_b, moves_b)]) = bodies.get_disjoint_mut([a, b]) else {
            continue;
        };
        let gap = pose_b.position - pose_a.position;
        let overlap = body_a.radius + body_b.radius - gap.length();
        if overlap <= 0.0 || (moves_a.is_none() && moves_b.is_none()) {
            continue;
        }
        collisions.send(Collided(a, b));
        if body_a.solid && body_b.solid {
            let push = gap.direction() * (overlap / 2.0);
            if moves_a.is_some() {
                pose_a.position = pose_a.position - push;
            }
            if moves_b.is_some() {
                pose_b.position = pose_b.position + push;
            }
        }
    }
}

fn confine<R: Layer>(mut movers: View<R, (&mut Pose, &Body), With<Velocity>>, arena: Res<Arena>) {
    movers.each(|(pose, body)| {
        if body.solid {
            let Vec2(x, y) = arena.reach - Vec2(body.radius, body.radius);
            pose.position = Vec2(pose.position.0.min(x).max(-x), pose.position.1.min(y).max(-y));
        }
    });
}
