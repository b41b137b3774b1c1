//! Eight kinds, 60% of them scenery, and ten light systems. Nothing comes or goes.

use bytemuck::{Pod, Zeroable};

use super::{SIZE, any_way, anywhere};
use crate::components::components;
use crate::{Health, Position, Velocity, seeded};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    pub image: u32,
    pub frame: u16,
    pub visible: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Growth {
    pub size: f32,
    pub rate: f32,
}

components! {
    Animation(u16);
    Hunger(f32);
    Purse(u32);
    Wage(u32);
    Glow(f32);
    Fuel(f32);
}

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Kind {
    Rock,
    Tree,
    Lamp,
    House,
    Citizen,
    Guard,
    Animal,
    Cart,
}

impl Kind {
    pub const ALL: [Self; 8] =
        [Self::Rock, Self::Tree, Self::Lamp, Self::House, Self::Citizen, Self::Guard, Self::Animal, Self::Cart];
}

/// An entity's kind, and a value for each component that it might have.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Dweller {
    pub kind: Kind,
    pub position: Position,
    pub velocity: Velocity,
    pub sprite: Sprite,
    pub growth: Growth,
    pub health: Health,
    pub hunger: Hunger,
    pub purse: Purse,
    pub wage: Wage,
    pub glow: Glow,
    pub fuel: Fuel,
    pub animation: Animation,
}

/// The kinds come in random order.
pub fn dwellers(count: usize) -> impl Iterator<Item = Dweller> {
    let mut rng = seeded();
    (0..count).map(move |_| Dweller {
        kind: match rng.u8(..100) {
            0..25 => Kind::Rock,
            25..55 => Kind::Tree,
            55..60 => Kind::Lamp,
            60..65 => Kind::House,
            65..83 => Kind::Citizen,
            83..87 => Kind::Guard,
            87..95 => Kind::Animal,
            _ => Kind::Cart,
        },
        position: anywhere(&mut rng),
        velocity: any_way(&mut rng),
        sprite: Sprite { image: rng.u32(..64), frame: 0, visible: 0 },
        growth: Growth { size: rng.f32(), rate: rng.f32() * 1e-4 },
        health: Health(rng.f32() * 100.0),
        hunger: Hunger(rng.f32()),
        purse: Purse(rng.u32(..100)),
        wage: Wage(rng.u32(1..10)),
        glow: Glow(rng.f32()),
        fuel: Fuel(rng.f32() * 500.0),
        animation: Animation(rng.u16(4..16)),
    })
}

/// The [`Game`](super::Game) of a town of `$count` entities in `$world`.
#[macro_export]
macro_rules! town {
    ($count:expr, $world:expr, $spawn:ident, $system:ident) => {{
        let mut world = $world;
        for dweller in $crate::frames::town::dwellers($count) {
            $crate::spawn_dweller!(world, $spawn, dweller);
        }
        $crate::town_systems!(world, $system)
    }};
}

/// Spawns a [`Dweller`] with the components of its kind.
#[macro_export]
macro_rules! spawn_dweller {
    ($world:ident, $spawn:ident, $dweller:ident) => {{
        use $crate::frames::town::*;
        let Dweller { kind, position, velocity, sprite, growth, health, hunger, purse, wage, glow, fuel, animation } =
            $dweller;
        match kind {
            Kind::Rock => _ = $spawn!($world, Rock, [position, sprite]),
            Kind::Tree => _ = $spawn!($world, Tree, [position, sprite, growth]),
            Kind::Lamp => _ = $spawn!($world, Lamp, [position, sprite, glow]),
            Kind::House => _ = $spawn!($world, House, [position, sprite, health, purse, wage]),
            Kind::Citizen => {
                _ = $spawn!($world, Citizen, [position, velocity, sprite, animation, health, hunger, purse, wage])
            }
            Kind::Guard => _ = $spawn!($world, Guard, [position, velocity, sprite, animation, health, purse, wage]),
            Kind::Animal => _ = $spawn!($world, Animal, [position, velocity, sprite, animation, health, hunger]),
            Kind::Cart => _ = $spawn!($world, Cart, [position, velocity, sprite, fuel]),
        }
    }};
}

/// The [`Game`](super::Game) of the town that `$world` holds.
#[macro_export]
macro_rules! town_systems {
    ($world:ident, $system:ident) => {{
        use $crate::frames::town::*;
        let frame = $crate::systems! { $system, $world:
            advance(Position, velocity: Velocity);
            turn_back(Velocity, position: Position);
            burn_fuel(Fuel, position: Position, velocity: Velocity);
            starve(Hunger);
            recover(Health, hunger: Hunger);
            earn(Purse, wage: Wage);
            grow(Growth);
            flicker(Glow, position: Position);
            animate(Sprite, animation: Animation);
            cull(Sprite, position: Position);
        };
        let digest = $crate::digest!($system, $world: Position, Velocity, Fuel, Hunger, Health, Purse, Growth, Glow, Sprite);
        $crate::frames::Game::new($world, frame, digest)
    }};
}

#[inline]
pub fn turn_back(velocity: &mut Velocity, position: &Position) {
    for (speed, &place) in velocity.0.iter_mut().zip(&position.0) {
        if place < 0.0 {
            *speed = speed.abs();
        } else if place > SIZE {
            *speed = -speed.abs();
        }
    }
}

/// A cart fills up at the edge of town, or when it runs dry.
#[inline]
pub fn burn_fuel(fuel: &mut Fuel, position: &Position, velocity: &Velocity) {
    let left = fuel.0 - velocity.0[0].abs() - velocity.0[2].abs();
    fuel.0 = if left < 0.0 || position.0[0] < 10.0 { 500.0 } else { left };
}

#[inline]
pub fn starve(hunger: &mut Hunger) {
    hunger.0 = if hunger.0 > 1.0 { 0.0 } else { hunger.0 + 0.001 };
}

#[inline]
pub fn recover(health: &mut Health, hunger: &Hunger) {
    health.0 = (health.0 + 0.5 - hunger.0).clamp(0.0, 100.0);
}

#[inline]
pub fn earn(purse: &mut Purse, wage: &Wage) {
    purse.0 = purse.0.wrapping_add(wage.0);
}

#[inline]
pub fn grow(growth: &mut Growth) {
    growth.size = (growth.size + growth.rate).min(1.0);
}

#[inline]
pub fn flicker(glow: &mut Glow, position: &Position) {
    let level = glow.0 + 0.01 + position.0[0] * 1e-5;
    glow.0 = if level > 1.0 { level - 1.0 } else { level };
}

#[inline]
pub fn animate(sprite: &mut Sprite, frames: &Animation) {
    sprite.frame = if sprite.frame + 1 < frames.0 { sprite.frame + 1 } else { 0 };
}

#[inline]
pub fn cull(sprite: &mut Sprite, position: &Position) {
    let [x, _, z] = position.0;
    sprite.visible = u16::from(((x - 500.0).abs() < 200.0) & ((z - 500.0).abs() < 120.0));
}
