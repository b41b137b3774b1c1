//! A layer: components and systems for any game that declares them.
//!
//! This crate knows no registry. Its bounds say what it needs, and each game in `bin/` picks its own strategies and
//! memory. Run them with `cargo run -p motion --bin asteroids` and `--bin golf`.

use std::time::Duration;

use ecs_registry::prelude::*;

/// Where an entity is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position(pub [f32; 2]);

/// How far it moves in a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Velocity(pub [f32; 2]);

/// A resource: the field reaches this far from the origin on each axis.
pub struct Field(pub f32);

/// An event, sent at each step that an entity ends outside the field. The game decides what that means.
pub struct OutOfBounds(pub Entity);

/// Adds the layer's systems to a game's schedule.
pub fn install<R>(schedule: &mut Schedule<R>, step: Duration)
where
    R: Has<Position> + Has<Velocity> + HasResource<Field> + HasEvent<OutOfBounds>,
{
    schedule.add(Phase::Simulation, (advance::<R>, patrol::<R>)).fixed(step);
}

fn advance<R: Has<Position> + Has<Velocity>>(mut movers: View<R, (&mut Position, &Velocity)>, dt: Dt) {
    movers.each(|(Position([x, y]), Velocity([dx, dy]))| {
        *x += dx * dt.secs();
        *y += dy * dt.secs();
    });
}

fn patrol<R: Has<Position>>(all: View<R, (Entity, &Position)>, field: Res<Field>, mut out: EventsMut<OutOfBounds>) {
    for (entity, position) in all {
        if position.0.iter().any(|axis| axis.abs() > field.0) {
            out.send(OutOfBounds(entity));
        }
    }
}
