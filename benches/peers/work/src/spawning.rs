use std::array::from_fn;

use crate::{Actor, Case, actor, picks, seeded};

/// A world of [`Actor`]s. A library that can hold its storages over a loop overrides the loops.
pub trait Spawner: 'static {
    type Handle: Copy + 'static;

    fn spawn(&mut self, actor: Actor) -> Self::Handle;
    fn destroy(&mut self, entity: Self::Handle);
    /// Empties the world and keeps its memory.
    fn clear(&mut self);
    /// The [`checksum`](crate::checksum) of every actor's [`actor_bytes`](crate::actor_bytes).
    fn digest(&mut self) -> u64;

    #[inline]
    fn spawn_each(&mut self, count: u32) {
        for seed in 0..count {
            self.spawn(actor(seed));
        }
    }

    #[inline]
    fn destroy_slots(&mut self, handles: &[Self::Handle], slots: &[u32]) {
        for &slot in slots {
            self.destroy(handles[slot as usize]);
        }
    }

    #[inline]
    fn fill_slots(&mut self, handles: &mut [Self::Handle], slots: &[u32], seed: u32) {
        for &slot in slots {
            handles[slot as usize] = self.spawn(actor(seed + slot));
        }
    }
}

/// Times `spawn` in a world that is cleared, untimed, before each pass.
pub fn spawn_case<S: Spawner>(world: S, spawn: impl FnMut(&mut S) + 'static) -> Case {
    Case::with_reset(world, S::clear, spawn, S::digest)
}

/// Destroys random actors, then spawns as many.
pub struct Churn {
    population: u32,
    victims: Vec<Vec<u32>>,
    /// Whether 124 more component types are in use. After every tenth actor comes a bystander with four of them.
    pub wide: bool,
}

impl Churn {
    pub fn new(population: u32, per_pass: usize, wide: bool) -> Self {
        Self { population, victims: picks(64, per_pass, population as usize), wide }
    }

    /// `bystander` spawns an entity with the [`Extra`](crate::Extra)s of the given numbers.
    pub fn case<S: Spawner>(&self, mut world: S, mut bystander: impl FnMut(&mut S, [usize; 4])) -> Case {
        let mut rng = seeded();
        let mut handles = Vec::new();
        for seed in 0..self.population {
            handles.push(world.spawn(actor(seed)));
            if self.wide && seed % 10 == 9 {
                bystander(&mut world, from_fn(|quarter| quarter * 31 + rng.usize(..31)));
            }
        }
        let victims = self.victims.clone();
        let mut turn = 0;
        let pass = move |world: &mut S| {
            turn = (turn + 1) % victims.len();
            world.destroy_slots(&handles, &victims[turn]);
            world.fill_slots(&mut handles, &victims[turn], turn as u32);
        };
        Case::new(world, pass, S::digest)
    }
}
