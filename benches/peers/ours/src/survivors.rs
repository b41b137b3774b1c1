//! The systems of `town` in an aged registry, and over the same entities in a new one.

use ecs_registry::prelude::*;
use work::frames::Game;
use work::frames::town::{Animation, Fuel, Glow, Growth, Hunger, Purse, Sprite, Wage};
use work::survivors::{Resident, age};
use work::*;

struct District<const N: usize>;

registry! {
    struct World {
        capacity: 1 << 17,
        placement: ByKind,
        components: {
            Position: Dense, Velocity: Dense, Sprite: Dense, Animation: Dense, Health: Dense, Hunger: Dense,
            Purse: Dense, Wage: Dense, Growth: Dense, Glow: Dense, Fuel: Dense,
            North = District<0>: Empty, East = District<1>: Empty, South = District<2>: Empty, West = District<3>: Empty,
        },
    }
}

macro_rules! system {
    ($world:ident, $rule:ident, $Written:ty, [$($read:ident: $Read:ty),*]) => {
        move |world: &mut World| {
            world.view_mut::<(&mut $Written, $(&$Read),*)>().each(|(written, $($read),*)| $rule(written, $($read),*));
        }
    };
}

#[allow(clippy::multi_assignments, reason = "`spawn_dweller!` discards what `spawn!` gives")]
fn settle(world: &mut World, (dweller, district): Resident) -> Entity {
    let entity;
    macro_rules! spawn {
        ($world:ident, $Kind:ident, [$($value:ident),*]) => {
            entity = match district {
                0 => $world.spawn(($($value,)* District::<0>)),
                1 => $world.spawn(($($value,)* District::<1>)),
                2 => $world.spawn(($($value,)* District::<2>)),
                _ => $world.spawn(($($value,)* District::<3>)),
            }
        };
    }
    spawn_dweller!(world, spawn, dweller);
    entity
}

pub fn cases() -> Vec<Case> {
    let (mut aged, mut fresh) = (World::new(), World::new());
    for resident in age(&mut aged, settle, |world, entity| _ = world.destroy(entity)) {
        settle(&mut fresh, resident);
    }
    let case = |world: World| {
        let game: Game<World> = town_systems!(world, system);
        game.case(frames::Script::Town(0))
    };
    vec![case(fresh).named("when fresh").baseline(), case(aged).named("Dense")]
}
