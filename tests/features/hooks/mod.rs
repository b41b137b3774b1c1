//! Hooks. `tests/model/linked` mixes the routes at random.

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

use crate::probe;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Name(u32);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Plain;
#[derive(Clone)]
struct Sprite(u32);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Loud(u32);
#[derive(Clone, Serialize, Deserialize)]
struct Noise(u32);
struct ChildOf;

/// What the hooks have heard, which a restore leaves alone.
#[derive(Clone, Default)]
struct Log(Vec<String>);
/// What they have counted, which a restore rewinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Added(u32);

fn added(_: Entity, name: &Name, mut log: ResMut<Log>, count: Res<Added>) {
    log.0.push(format!("+{} at {}", name.0, count.0));
}

fn removed(_: Entity, name: &Name, mut log: ResMut<Log>, count: Res<Added>) {
    log.0.push(format!("-{} at {}", name.0, count.0));
}

fn count(_: Entity, _: &Name, mut count: ResMut<Added>) {
    count.0 += 1;
}

fn sprite<const SIGN: char>(_: Entity, sprite: &Sprite, mut log: ResMut<Log>) {
    log.0.push(format!("{SIGN}sprite {}", sprite.0));
}

fn shout(_: Entity, loud: &Loud, mut noises: EventsMut<Noise>) {
    noises.send(Noise(loud.0));
}

fn echo(_: Entity, loud: &Loud, mut log: ResMut<Log>) {
    log.0.push(format!("echo {}", loud.0));
}

/// Declares `World` with `Name` under a strategy.
macro_rules! world {
    ($memory:ident, $Strategy:ty) => {
        registry! {
            struct World {
                capacity: 100,
                memory: $memory,
                placement: Lowest,
                commands: 1024,
                components: {
                    Plain: Empty,
                    #[on_add = count] #[on_add = added] #[on_remove = removed]
                    Name: $Strategy,
                    #[transient] #[on_add = sprite::<'+'>] #[on_remove = sprite::<'-'>]
                    Sprite: Tracked<Dense>,
                    #[on_add = shout] #[on_add = echo] #[on_remove = shout]
                    Loud: Packed,
                },
                resources: { #[transient] Log: Log(Vec::new()), Added: Added(0) },
                events: { Noise: 2 },
                relations: { ChildOf: Cascade },
            }
        }
    };
}

world!(Heap, Dense);

mod bulk;
mod destroying;
mod panics;
mod rewinding;
mod routes;

/// What the hooks have heard since the last call.
fn heard(world: &mut impl HasResource<Log>) -> Vec<String> {
    std::mem::take(&mut world.resource_mut::<Log>().0)
}
