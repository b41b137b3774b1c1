//! The declaration. Changing a strategy here changes the cost of the battle, never its outcome.

use ecs_registry::prelude::*;

use super::sim::*;

/// Raise it when older programs would misread a save.
pub const SAVE_VERSION: u32 = 1;

registry! {
    /// The whole state of a battle.
    pub struct World {
        // Room for `MAX_SHIPS` and their bullets. What is not used costs address space only.
        capacity: 1 << 20,
        version: SAVE_VERSION,
        components: {
            // Everything moves: an array for each of `x` and `y`.
            Position: Split,
            Velocity: Split,

            // Most entities have these: an array indexed by entity.
            Fleet: Dense,
            Engine: Dense,
            Target: Dense,
            Lifetime: Dense,
            Warhead: Dense,
            Shooter: Dense,

            // A minority have these: values side by side, behind an index.
            Explosion: Packed,
            Class: Packed<MAX_SHIPS>,
            Hull: Packed<MAX_SHIPS>,
            Gun: Packed<MAX_SHIPS>,
            // Tracked, so that only the ships that were just hit are checked for death.
            Health: Tracked<Packed<MAX_SHIPS>>,

            // Markers: one bit each.
            Ship: Empty,
            Bullet: Empty,

            // Only the two flagships have one: two slots, whatever the capacity.
            Helm: Sparse<2>,

            // Nobody knows how many ships will earn one: a hash map.
            Medal: Unordered,
        },
        resources: {
            Arena,
            Blueprints,
            Rng,
            Frame,
            Score,
            // Rebuilt every frame, so snapshots and saves leave them out.
            #[transient]
            Grid,
            #[transient]
            Hits,
        },
        events: { Killed },
    }
}
