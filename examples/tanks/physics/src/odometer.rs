//! How far each solid body has gone, for an inspector or a save to show.

use ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Body, Layer, Velocity};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odometer(f32);

pub fn count<R: Layer>(
    movers: View<R, (Entity, &Body, &Velocity, Option<&mut Odometer>)>,
    mut commands: Commands<R>,
    dt: Dt,
) {
    for (entity, body, velocity, odometer) in movers {
        match odometer {
            Some(odometer) => odometer.0 += velocity.0.length() * dt.secs(),
            None if body.solid => commands.add(entity, Odometer(0.0)),
            None => {}
        }
    }
}
