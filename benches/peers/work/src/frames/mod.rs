//! Whole frames of small games. Their results do not depend on the order in which a library visits entities.
//!
//! The systems are listed once, in macros that call back a library's own:
//!
//! - `spawn!(world, Kind, [a, b])` spawns an entity with those components, and gives its handle.
//! - `system!(world, rule, Written, [a: Read, ..])` gives a closure that takes the world, and calls
//!   `rule(&mut Written, &Read, ..)` for each entity that has them all. It may prepare a query first.

pub mod arena;
pub mod battle;
pub mod effects;
pub mod rebound;
pub mod swarm;
pub mod town;

use std::array::from_fn;

use fastrand::Rng;

use crate::{Case, Position, Velocity};

/// The side of the cube that the games are played in.
const SIZE: f32 = 1_000.0;

#[derive(Clone, Copy)]
pub enum Script {
    /// This many entities.
    Town(usize),
    Swarm(swarm::Tide),
    Effects,
    Arena,
    /// This many bodies.
    Rebound(usize),
    /// This many ships.
    Battle(usize),
}

impl Script {
    /// The frames that are played before any is timed. Waves then stand at their peak.
    fn age(self) -> usize {
        match self {
            Self::Rebound(_) => 0,
            Self::Town(_) | Self::Effects | Self::Swarm(swarm::Tide::Steady | swarm::Tide::Expiry) => 200,
            Self::Swarm(swarm::Tide::Waves) => 3 * swarm::WAVE,
            Self::Arena | Self::Battle(_) => 400,
        }
    }

    /// The frames of one pass: a whole cycle, where they differ.
    pub fn frames(self) -> usize {
        match self {
            Self::Swarm(swarm::Tide::Waves) => 2 * swarm::WAVE,
            Self::Battle(_) => battle::PERIOD as usize,
            _ => 1,
        }
    }
}

/// One library's world, and how it plays a frame.
pub struct Game<W> {
    pub world: W,
    frame: Step<W>,
    /// What comes before each frame, and is not timed.
    upkeep: Option<Step<W>>,
    pub digest: fn(&mut W) -> u64,
}

type Step<W> = Box<dyn FnMut(&mut W)>;

impl<W: 'static> Game<W> {
    pub fn new(world: W, frame: impl FnMut(&mut W) + 'static, digest: fn(&mut W) -> u64) -> Self {
        Self { world, frame: Box::new(frame), upkeep: None, digest }
    }

    pub fn aged(mut self, script: Script) -> Self {
        for _ in 0..script.age() {
            self.keep_up();
            self.play(1);
        }
        self
    }

    /// Ages the game, and times its further frames.
    pub fn case(self, script: Script) -> Case {
        let pass = move |game: &mut Self| game.play(script.frames());
        let digest = |game: &mut Self| (game.digest)(&mut game.world);
        match self.upkeep {
            None => Case::new(self.aged(script), pass, digest),
            Some(_) => Case::with_reset(self.aged(script), Self::keep_up, pass, digest),
        }
    }

    fn keep_up(&mut self) {
        self.upkeep.iter_mut().for_each(|upkeep| upkeep(&mut self.world));
    }

    fn play(&mut self, frames: usize) {
        (0..frames).for_each(|_| (self.frame)(&mut self.world));
    }
}

/// Keeps each system a function of its own, as it is in a game.
#[inline(never)]
pub fn run<W>(system: &mut impl FnMut(&mut W), world: &mut W) {
    system(world);
}

/// A closure that runs these systems in order.
#[macro_export]
macro_rules! systems {
    ($system:ident, $world:ident: $($rule:ident($Written:ident $(, $read:ident: $Read:ident)*);)*) => {{
        $(let mut $rule = $system!($world, $rule, $Written, [$($read: $Read),*]);)*
        move |world: &mut _| { $($crate::frames::run(&mut $rule, world);)* }
    }};
}

/// A closure that sums up every value of these components.
#[macro_export]
macro_rules! digest {
    ($system:ident, $world:ident: $($Component:ident),*) => {
        $crate::frames::digest_of(&$world, |world| {
            let sum = &std::cell::Cell::new(0u64);
            $(
                let add = |value: &mut $Component| sum.set(sum.get().wrapping_add($crate::checksum([*value])));
                $crate::frames::run(&mut $system!(world, add, $Component, []), world);
            )*
            sum.get()
        })
    };
}

/// Gives a closure's parameter its type.
#[doc(hidden)]
pub fn digest_of<W>(_: &W, digest: fn(&mut W) -> u64) -> fn(&mut W) -> u64 {
    digest
}

#[inline]
fn anywhere(rng: &mut Rng) -> Position {
    Position(from_fn(|_| rng.f32() * SIZE))
}

#[inline]
fn any_way(rng: &mut Rng) -> Velocity {
    Velocity(from_fn(|_| rng.f32() - 0.5))
}
