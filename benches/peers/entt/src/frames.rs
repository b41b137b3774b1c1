//! The whole frames, through the functions of `cpp/frames.cpp`. The rules at the top of `ffi.rs` hold here too.

use std::ptr::NonNull;

use bytemuck::bytes_of;
use work::frames::arena::{self, Goal, Mind, Pace, Pose, Recruits};
use work::frames::effects::{BURNING, DAZED, Director, MENDING, PUSHED, cast};
use work::frames::swarm::{self, Birth, Births, Life, Tint, Weight};
use work::frames::town::{Dweller, Fuel, Glow, Growth, Hunger, Purse, Sprite, dwellers};
use work::frames::{Game, Script, rebound};
use work::*;

use crate::ffi::{Entity, Span};

pub fn cases(script: Script) -> Vec<Case> {
    let mut world = World(entt_game_new());
    let game = match script {
        Script::Town(count) => {
            dwellers(count).for_each(|dweller| entt_town_spawn(world.get(), &dweller));
            Game::new(world, |world| entt_town_frame(world.get()), digest)
        }
        Script::Swarm(tide) => {
            let systems = |world: &mut World| entt_swarm_systems(world.get());
            swarm::game(tide, world, systems, |world| entt_swarm_expire(world.get()), give_birth, digest)
        }
        Script::Effects => effects(world),
        Script::Arena => {
            let systems = |world: &mut World| entt_arena_systems(world.get());
            let digest = |world: &mut World| sum!(world: Pose, Pace, Goal, Life);
            arena::game(world, systems, |world| entt_swarm_expire(world.get()), recruit, digest)
        }
        Script::Rebound(count) => {
            rebound::bodies(count).for_each(|(p, v, health)| entt_rebound_spawn(world.get(), &p, &v, health));
            Game::new(world, |world| entt_rebound_pass(world.get()), |world| sum!(world: Position, Velocity))
        }
        Script::Battle(_) => return Vec::new(),
    };
    vec![game.case(script)]
}

fn give_birth(world: &mut World, births: &mut Births<Entity>) {
    births.each(|birth| match birth {
        Birth::Enemy((p, v, life, health)) => entt_swarm_enemy(world.get(), &p, &v, life, health),
        Birth::Shot((p, v, life, aim)) => entt_swarm_shot(world.get(), &p, &v, life, aim.0),
        Birth::Particle((p, v, life, tint, weight)) => entt_swarm_particle(world.get(), &p, &v, life, &tint, weight),
    });
}

fn recruit(world: &mut World, recruits: &mut Recruits<Entity>) {
    recruits.each(|(pose, pace, goal, mind, life, prey)| {
        let Mind::Resting { frames } = mind else { unreachable!("a new agent rests") };
        entt_arena_spawn(world.get(), &pose, &pace, &goal, frames, life, prey.0.unwrap_or(Entity::MAX))
    });
}

fn effects(mut world: World) -> Game<World> {
    let units = cast().filter_map(|(position, sprite, unit)| {
        let (velocity, health) = unit.unzip();
        let entity = entt_effects_spawn(world.get(), &position, &sprite, velocity.as_ref(), health.unwrap_or_default());
        unit.map(|_| entity)
    });
    let mut director = Director::new(units.collect());
    let frame = move |world: &mut World| {
        let statuses = [bytes_of(&BURNING), bytes_of(&MENDING), bytes_of(&PUSHED), bytes_of(&DAZED)];
        for ((number, changes), status) in (0..).zip(director.next_frame()).zip(statuses) {
            let (losses, gains) = (changes.losses.as_slice().into(), changes.gains.as_slice().into());
            entt_effects_change(world.get(), number, losses, gains, status.as_ptr());
        }
        entt_effects_systems(world.get());
    };
    Game::new(world, frame, |world| sum!(world: Position, Velocity, Health))
}

/// A town has no life or tint, and a swarm none of the town's own components.
fn digest(world: &mut World) -> u64 {
    sum!(world: Position, Velocity, Health, Fuel, Hunger, Purse, Growth, Glow, Sprite, Life, Tint)
}

macro_rules! sum {
    ($world:ident: $($Component:ident),*) => {
        0u64 $(.wrapping_add(entt_game_read($world.get(), Column::$Component).checksum::<$Component>()))*
    };
}
use sum;

#[repr(u32)]
enum Column {
    Position,
    Velocity,
    Health,
    Fuel,
    Hunger,
    Purse,
    Growth,
    Glow,
    Sprite,
    Life,
    Tint,
    Pose,
    Pace,
    Goal,
}

/// A C++ `Game`, of which Rust sees no byte.
#[repr(C)]
struct Opaque([u8; 0]);

struct World(NonNull<Opaque>);

impl World {
    fn get(&mut self) -> &mut Opaque {
        // SAFETY: the pointer came from `entt_game_new`, and `self` owns it.
        unsafe { self.0.as_mut() }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: as above.
        unsafe { entt_game_free(self.0) }
    }
}

type Units<'a> = Span<&'a [Entity]>;

// SAFETY: the signatures match the definitions, and each status is passed under its own number.
#[allow(improper_ctypes, reason = "the lint takes the borrows in `PhantomData` for fields")]
unsafe extern "C" {
    safe fn entt_game_new() -> NonNull<Opaque>;
    fn entt_game_free(game: NonNull<Opaque>);
    safe fn entt_game_read(game: &mut Opaque, column: Column) -> Span<&[u8]>;

    safe fn entt_town_spawn(game: &mut Opaque, dweller: &Dweller);
    safe fn entt_town_frame(game: &mut Opaque);

    safe fn entt_swarm_enemy(game: &mut Opaque, p: &Position, v: &Velocity, life: Life, health: Health) -> Entity;
    safe fn entt_swarm_shot(game: &mut Opaque, p: &Position, v: &Velocity, life: Life, target: Entity) -> Entity;
    safe fn entt_swarm_particle(game: &mut Opaque, p: &Position, v: &Velocity, l: Life, t: &Tint, w: Weight) -> Entity;
    safe fn entt_swarm_systems(game: &mut Opaque);
    safe fn entt_swarm_expire(game: &mut Opaque);

    safe fn entt_arena_spawn(game: &mut Opaque, p: &Pose, v: &Pace, g: &Goal, rest: u32, l: Life, t: Entity) -> Entity;
    safe fn entt_arena_systems(game: &mut Opaque);

    safe fn entt_rebound_spawn(game: &mut Opaque, p: &Position, v: &Velocity, health: Health);
    safe fn entt_rebound_pass(game: &mut Opaque);

    safe fn entt_effects_spawn(game: &mut Opaque, p: &Position, s: &Sprite, v: Option<&Velocity>, h: Health) -> Entity;
    safe fn entt_effects_change(game: &mut Opaque, number: u32, losses: Units, gains: Units, status: *const u8);
    safe fn entt_effects_systems(game: &mut Opaque);
}
