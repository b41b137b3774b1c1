//! A game with one of everything that a save holds. The fixtures are saves of [`played`], so its types must not change.

use std::time::Duration;

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Idle,
    Attack(Entity),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frozen;

/// What each registry of the game starts with as its `Score`.
pub const START: u64 = 100;

/// Declares the game with the given strategies.
macro_rules! game {
    ($World:ident $capacity:literal $($placement:ident)?: $($component:ident $(= $Type:ty)?: $Strategy:ty),*) => {
        registry! {
            pub struct $World {
                capacity: $capacity,
                $(placement: $placement,)?
                version: 3,
                components: { $($component $(= $Type)?: $Strategy),* },
                resources: { Score = u64: START },
            }
        }
    };
}

game!(World 100 Lowest: Position: Dense, Health: Tracked<Packed>, Name = String: Unordered, Order: Sparse<2>, Frozen: Empty);
game!(Rearranged 5000 Lowest: Frozen: Sparse<9>, Order: Unordered, Name = String: Dense, Health: Dense, Position: Packed);
game!(Placed 1000: Position: Dense, Health: Tracked<Dense>, Name = String: Packed, Order: Sparse<2>, Frozen: Empty);

pub fn entity(index: u32, generation: u32) -> Entity {
    Entity::from_bits(u64::from(generation) << 32 | u64::from(index)).unwrap()
}

/// Live entities at 0, 1, 2, 4 and 5, and dead slots at 3 and 6.
pub fn played<R>() -> R
where
    R: Has<Position> + Has<Health> + Has<String> + Has<Order> + Has<Frozen> + HasResource<u64>,
{
    let mut world = R::new();
    let old = [(); 7].map(|()| world.create());
    world.destroy(old[1]);
    let boss = world.spawn((Position { x: -2.5, y: 8.0 }, Health(900), String::from("Ölga"), Order::Idle));
    world.insert(old[0], (Position { x: 1.0, y: 0.25 }, Health(10), Order::Attack(boss)));
    world.insert(old[4], (Position { x: 0.0, y: 0.0 }, Frozen));
    world.add(old[2], Frozen);
    world.destroy(old[3]);
    world.destroy(old[6]);
    world.set_enabled(old[4], false);
    world.tag(old[5], "red");
    world.tag(boss, "red");
    world.tag(boss, "boss");
    world.tag(old[0], 7);
    *world.resource_mut::<u64>() = 4200;
    Schedule::<R>::named("menu").run(&mut world, Duration::from_secs(2));
    Schedule::<R>::new().run(&mut world, Duration::from_millis(16));
    world
}
