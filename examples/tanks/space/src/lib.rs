//! Where things are, and what they are mounted on.

#![forbid(unsafe_code)]

mod vector;

use ecs_registry::Condition;
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

// With this, the crate's own name stands for the layer.
pub use self::space::*;
pub use vector::Vec2;

layer! {
    /// The layer.
    pub mod space {
        memory: Inline,
        components: { Pose: Dense, Offset: Packed },
        resources: { Arena: Arena { reach: Vec2(48.0, 24.0) } },
        relations: { ChildOf: Cascade },
    }
}

/// Where an entity is in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pose {
    /// Its centre.
    pub position: Vec2,
    /// The direction that it points in.
    pub facing: Vec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: Vec2::default(), facing: Vec2::AHEAD }
    }
}

impl Pose {
    /// The pose of something that is at `local` as this one sees it.
    pub fn then(self, local: Self) -> Self {
        Self {
            position: self.position + local.position.rotated(self.facing),
            facing: local.facing.rotated(self.facing),
        }
    }
}

/// Where a child is as its parent sees it. Its `Pose` follows from this.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offset(pub Pose);

/// A child moves with its parent, and is destroyed with it.
pub struct ChildOf;

/// A rectangle around the origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    /// From the centre to a corner.
    pub reach: Vec2,
}

/// Labels the system that brings children to their parents. Move things before it.
pub struct Placing;

/// Adds this crate's systems, to run while the game's condition holds.
pub fn install<R: Layer, P>(schedule: &mut Schedule<R>, is_running: impl Condition<R, P>) {
    schedule.add(Phase::Fixed, place_children::<R>).label::<Placing>().run_if(is_running);
}

fn place_children<R: Layer>(mut placed: View<R, (&mut Pose, Option<&Offset>)>) {
    placed.each_down::<ChildOf>(|parent, (pose, offset)| {
        if let (Some((parent, _)), Some(offset)) = (parent, offset) {
            *pose = parent.then(offset.0);
        }
    });
}
