//! Which entities have the component. It is seeded, so every contender and the fit see the same.

use fastrand::Rng;

use crate::axes::{BATCH, Occupancy, Spread};

/// Enough lookups in a row that the branch predictor cannot learn them.
const PROBES: usize = 1 << 15;

/// Entity indices in a full registry.
pub struct Scene {
    pub capacity: usize,
    /// Those with the component, ascending.
    pub holders: Vec<u32>,
    /// Those with the marker that narrows a view, ascending.
    pub marked: Vec<u32>,
    /// Random holders, distinct within a batch.
    pub hits: Vec<[u32; BATCH]>,
    /// The same of the other entities, if there are any.
    pub misses: Vec<[u32; BATCH]>,
}

impl Scene {
    pub fn new(capacity: usize, occupancy: Occupancy, spread: Spread) -> Self {
        let (mut rng, count) = (Rng::with_seed(1), occupancy.count(capacity));
        let mut indices: Vec<u32> = (0..capacity as u32).collect();
        let marked = indices.iter().copied().filter(|_| rng.u32(..16) == 0).collect();
        match spread {
            Spread::Clustered => indices.rotate_left((capacity - count) / 3),
            Spread::Scattered => rng.shuffle(&mut indices),
        }
        let (holders, others) = indices.split_at_mut(count);
        let (hits, misses) = (batches(holders, &mut rng), batches(others, &mut rng));
        holders.sort_unstable();
        Self { capacity, holders: holders.to_vec(), marked, hits, misses }
    }

    /// Batches that name about every holder once.
    pub fn ageing(&self) -> &[[u32; BATCH]] {
        &self.hits[..self.holders.len() / BATCH]
    }
}

fn batches(indices: &mut [u32], rng: &mut Rng) -> Vec<[u32; BATCH]> {
    let mut batches = Vec::new();
    while indices.len() >= BATCH && batches.len() * BATCH < PROBES {
        rng.shuffle(indices);
        batches.extend(indices.as_chunks().0);
    }
    batches
}
