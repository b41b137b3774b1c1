//! Small games, each about one component. None has a size, capacity or kernel of the grid that the model is fitted to.
//!
//! A workload sets its scene, and returns its frame. A frame returns a sum of what it saw.

mod editing;
mod looking_up;
mod viewing;

use ecs_registry::Restorable;
use ecs_registry::prelude::*;
use editing::*;
use fastrand::Rng;
use looking_up::*;
use viewing::*;

use crate::half::{Workload, workload};

macro_rules! declare {
    ($Component:ident: $Strategy:ty, $capacity:expr) => {
        registry! { struct World { capacity: $capacity, components: { $Component: $Strategy, Position: Dense } } }
    };
}

pub fn all() -> Vec<Workload> {
    vec![
        workload!(particles, Motion, 50_000),
        workload!(players, Player, 200_000),
        workload!(lights, Light, 16_000),
        workload!(sleepers, Asleep, 40_000),
        workload!(shields, Shield, 25_000),
        workload!(skeletons, Pose, 12_000),
        workload!(inventories, Inventory, 60_000),
        workload!(hierarchy, Parent, 20_000),
        workload!(triggers, Trigger, 10_000),
        workload!(dialogue, Script, 30_000),
        workload!(burning, Burning, 30_000),
        workload!(selection, Selected, 8_000),
        workload!(bullets, Bullet, 6_000),
        workload!(damage, Damage, 15_000),
        workload!(rollback, Body, 4_096),
        workload!(roguelike, Mood, 300),
    ]
}

/// What every entity has.
#[derive(Clone, Copy)]
pub struct Position([f32; 3]);

/// A registry for a game about `T`.
pub trait Game<T>: Restorable + Has<T> + Has<Position> {}

impl<T, R: Restorable + Has<T> + Has<Position>> Game<T> for R {}

struct Scene {
    rng: Rng,
    entities: Vec<Entity>,
    /// Those with the component, ascending.
    holders: Vec<Entity>,
}

impl Scene {
    /// Spawns some entities, and gives `value` to a random `holders` of them.
    fn new<T: Clone + 'static, R: Game<T>>(world: &mut R, entities: usize, holders: usize, value: T) -> Self {
        let mut rng = Rng::with_seed(7);
        let entities: Vec<_> = (0..entities).map(|_| world.spawn((Position([rng.f32(); 3]),))).collect();
        let mut holders = rng.choose_multiple(entities.iter().copied(), holders);
        holders.sort_by_key(|entity| entity.index());
        holders.iter().for_each(|&entity| _ = world.add(entity, value.clone()));
        Self { rng, entities, holders }
    }

    fn any_entity(&mut self) -> Entity {
        self.entities[self.rng.usize(..self.entities.len())]
    }

    fn any_holder(&mut self) -> Entity {
        self.holders[self.rng.usize(..self.holders.len())]
    }
}
