//! Finding the pairs that may touch. The module is private, so no other crate can name what is in it.

use ecs::prelude::*;
use space::Pose;

use crate::{Body, Layer};

/// The bodies from west to east. Each step makes it again, so snapshots and saves can leave it out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sweep(Vec<Span>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    west: f32,
    east: f32,
    body: Entity,
}

impl Sweep {
    /// The pairs whose spans overlap.
    pub fn neighbours(&self) -> impl Iterator<Item = (Entity, Entity)> {
        self.0.iter().enumerate().flat_map(|(place, first)| {
            self.0[place + 1..].iter().take_while(|next| next.west < first.east).map(|next| (first.body, next.body))
        })
    }
}

pub fn sort<R: Layer>(bodies: View<R, (Entity, &Pose, &Body)>, mut sweep: ResMut<Sweep>) {
    sweep.0.clear();
    sweep.0.extend(bodies.iter().map(|(body, pose, Body { radius, .. })| Span {
        west: pose.position.0 - radius,
        east: pose.position.0 + radius,
        body,
    }));
    sweep.0.sort_unstable_by(|a, b| a.west.total_cmp(&b.west).then(a.body.cmp(&b.body)));
}
