//! A game with all that format 2 adds. Fixtures are saves of [`convoy`], so its types must not change.

use ecs_registry::Relations;
use ecs_registry::prelude::*;

use crate::game::{Frozen, Health, Position, START};

pub struct ChildOf;
pub struct AimsAt;

ecs_registry::layer! {
    pub mod space {
        components: { #[alias = "Position"] Position: Dense },
        resources: { Gravity = f32: 9.5 },
        relations: { ChildOf: Cascade },
    }
}

macro_rules! game {
    ($($World:ident: $placement:ident),*) => {$(
        registry! {
            pub struct $World {
                capacity: 300,
                placement: $placement,
                version: 5,
                layers: [space],
                components: { Health: Tracked<Packed>, Frozen: Empty },
                resources: { Score = u64: START },
                relations: { AimsAt: Loose },
            }
        }
    )*};
}

game!(Layered: ByKind, LayeredLowest: Lowest);

/// A tank at 0 with turrets at 65 and 64, in that order, and a disabled tank at 1. The tanks aim at each other.
pub fn convoy() -> Layered {
    let mut world = Layered::new();
    let [tank, wreck] = [0.5, 4.0].map(|x| world.spawn((Position { x, y: 1.0 }, Health(60))));
    let [left, right] = [(); 2].map(|()| world.spawn((Frozen,)));
    [right, left].into_iter().for_each(|turret| world.link::<ChildOf>(turret, tank));
    world.link::<AimsAt>(tank, wreck);
    world.link::<AimsAt>(wreck, tank);
    world.set_enabled(wreck, false);
    world.tag(tank, "red");
    *world.resource_mut::<f32>() = 1.5;
    world
}
