//! The work that each library is given.

use std::time::Duration;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "replicon", derive(bevy::prelude::Component))]
pub struct Position(pub [f32; 3]);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "replicon", derive(bevy::prelude::Component))]
pub struct Velocity(pub [f32; 3]);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "replicon", derive(bevy::prelude::Component))]
pub struct Health(pub u32);

pub type Unit = (Position, Velocity, Health);

pub fn units(count: usize) -> impl Iterator<Item = Unit> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(move |_| {
        let mut vector = |scale: f32| [(); 3].map(|()| (1.0 + rng.f32()) * scale);
        (Position(vector(500.0)), Velocity(vector(1.0)), Health(rng.u32(1..=100)))
    })
}

pub fn advance(position: &mut Position, velocity: Velocity) {
    position.0 = [0, 1, 2].map(|axis| position.0[axis] + velocity.0[axis]);
}

/// A hash of some units, in any order.
pub fn checksum<'a>(units: impl Iterator<Item = (&'a Position, &'a Velocity, &'a Health)>) -> u64 {
    let hash = |(position, velocity, health): (&Position, &Velocity, &Health)| {
        let numbers = position.0.iter().chain(&velocity.0);
        numbers.fold(u64::from(health.0), |hash, number| Rng::with_seed(hash ^ u64::from(number.to_bits())).u64(..))
    };
    units.map(hash).fold(0, u64::wrapping_add)
}

/// Picks other units to move in each tick.
pub struct Movers {
    rng: Rng,
    units: Vec<usize>,
    count: usize,
}

impl Movers {
    pub fn new(units: usize, percent: usize) -> Self {
        Self { rng: Rng::with_seed(2), units: (0..units).collect(), count: units * percent / 100 }
    }

    pub fn pick(&mut self) -> &[usize] {
        self.rng.shuffle(&mut self.units);
        &self.units[..self.count]
    }
}

/// What one tick cost.
#[derive(Clone, Copy)]
pub struct Tick {
    /// To take the acks, find the changes, and hand every client's packets over.
    pub server: Duration,
    /// For all the clients to apply them.
    pub clients: Duration,
    /// Sent to all the clients.
    pub bytes: usize,
}

/// One library's server and clients.
pub trait Network {
    /// Moves these units, and brings every client up to date.
    fn tick(&mut self, movers: &[usize]) -> Tick;

    /// That of each client's units.
    fn checksums(&mut self) -> Vec<u64>;
}

pub fn median<T: Ord + Copy>(samples: impl Iterator<Item = T>) -> T {
    let mut samples = Vec::from_iter(samples);
    samples.sort_unstable();
    samples[samples.len() / 2]
}

pub fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}
