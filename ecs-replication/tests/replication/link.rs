//! A link that loses, repeats, delays and reorders.

use std::ops::RangeInclusive;

use fastrand::Rng;

pub struct Link<T> {
    rng: Rng,
    loss: f32,
    repeats: f32,
    delays: RangeInclusive<u32>,
    /// Each message, with the ticks until it arrives.
    flying: Vec<(u32, T)>,
}

impl<T: Clone> Link<T> {
    pub fn new(seed: u64, loss: f32, longest_delay: u32) -> Self {
        Self { rng: Rng::with_seed(seed), loss, repeats: 0.1, delays: 0..=longest_delay, flying: Vec::new() }
    }

    /// One that repeats nothing, and always takes as long.
    pub fn steady(seed: u64, loss: f32, delay: u32) -> Self {
        Self { repeats: 0.0, delays: delay..=delay, ..Self::new(seed, loss, 0) }
    }

    pub fn send(&mut self, message: T) {
        for _ in 0..if self.rng.f32() < self.repeats { 2 } else { 1 } {
            if self.rng.f32() >= self.loss {
                self.flying.push((self.rng.u32(self.delays.clone()), message.clone()));
            }
        }
    }

    /// Lets a tick pass.
    pub fn receive(&mut self) -> Vec<T> {
        let mut arrived = Vec::from_iter(self.flying.extract_if(.., |entry| entry.0 == 0).map(|entry| entry.1));
        self.flying.iter_mut().for_each(|entry| entry.0 -= 1);
        self.rng.shuffle(&mut arrived);
        arrived
    }
}
