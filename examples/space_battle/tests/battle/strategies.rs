//! The same simulation, compiled against a declaration that gives every component another strategy.

use crate::{FRAMES, OUTCOME, SHIPS};

#[path = "../../src/sim/mod.rs"]
#[expect(unused, reason = "the test plays the battle and uses nothing else")]
mod sim;

mod world {
    use ecs_registry::prelude::*;

    use super::sim::*;

    registry! {
        pub struct World {
            // Handles, and so the outcome, depend on these two.
            capacity: 1 << 20,
            placement: ByKind,
            components: {
                Medal: Dense,
                Helm: Packed,
                Bullet: Unordered,
                Ship: Sparse<MAX>,
                Health: Tracked<Unordered>,
                Explosion: Unordered,
                Gun: Dense,
                Hull: Sparse<MAX>,
                Class: Dense,
                Shooter: Packed,
                Warhead: Unordered,
                Lifetime: Packed,
                Target: Packed,
                Engine: Unordered,
                Fleet: Packed,
                Velocity: Tracked<Packed>,
                Position: Packed,
            },
            resources: { Score, Frame, Rng, Blueprints, Arena, #[transient] Grid, #[transient] Hits },
            events: { Killed: MAX },
        }
    }

    const MAX: usize = crate::SHIPS;
}

#[test]
fn other_strategies_give_the_same_outcome() {
    let mut other = sim::Battle::new(SHIPS, 1, sim::Blueprints::standard()).unwrap();
    (0..FRAMES).for_each(|_| other.step());
    assert_eq!(other.outcome().to_string(), OUTCOME.to_string());
}
