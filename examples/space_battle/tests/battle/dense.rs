//! The same simulation, compiled against the same declaration with `Dense` in place of `Split`.

use crate::{FRAMES, OUTCOME, SHIPS, start};

#[path = "../../src/sim/mod.rs"]
#[expect(unused, reason = "the test plays the battle and uses nothing else")]
mod sim;

mod world {
    use ecs_registry::prelude::*;

    use super::sim::*;

    registry! {
        pub struct World {
            capacity: 1 << 20,
            components: {
                Position: Dense,
                Velocity: Dense,
                Fleet: Dense,
                Engine: Dense,
                Target: Dense,
                Lifetime: Dense,
                Warhead: Dense,
                Shooter: Dense,
                Explosion: Packed,
                Class: Packed<MAX_SHIPS>,
                Hull: Packed<MAX_SHIPS>,
                Gun: Packed<MAX_SHIPS>,
                Health: Tracked<Packed<MAX_SHIPS>>,
                Ship: Empty,
                Bullet: Empty,
                Helm: Sparse<2>,
                Medal: Unordered,
            },
            resources: {
                Arena,
                Blueprints,
                Rng,
                Frame,
                Score,
                #[transient]
                Grid,
                #[transient]
                Hits,
            },
            events: { Killed },
        }
    }
}

#[test]
fn dense_in_place_of_split_gives_the_same_checksum() {
    let (mut dense, split) = (sim::Battle::new(SHIPS, 1, sim::Blueprints::standard()).unwrap(), start(1));
    (0..FRAMES).for_each(|_| dense.step());
    assert_eq!(dense.outcome().to_string(), OUTCOME.to_string());

    let strategies = |stats: ecs_registry::Stats| Vec::from_iter(stats.iter().map(|row| row.strategy.to_string()));
    let declared = strategies(ecs_registry::Registry::stats(&split.world));
    assert!(declared.contains(&"Split".to_owned()));
    let replaced = Vec::from_iter(declared.iter().map(|strategy| strategy.replace("Split", "Dense")));
    assert_eq!(strategies(ecs_registry::Registry::stats(&dense.world)), replaced);
}
