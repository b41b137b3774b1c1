//! A link that loses, repeats, delays and reorders.

use fastrand::Rng;

pub struct Link<T> {
    rng: Rng,
    loss: f32,
    longest_delay: u32,
    /// Each message, with the ticks until it arrives.
    flying: Vec<(u32, T)>,
}

impl<T: Clone> Link<T> {
    pub fn new(seed: u64, loss: f32, longest_delay: u32) -> Self {
        Self { rng: Rng::with_seed(seed), loss, longest_delay, flying: Vec::new() }
    }

    pub fn send(&mut self, message: T) {
        for _ in 0..if self.rng.f32() < 0.1 { 2 } else { 1 } {
            if self.rng.f32() >= self.loss {
                self.flying.push((self.rng.u32(0..=self.longest_delay), message.clone()));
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
