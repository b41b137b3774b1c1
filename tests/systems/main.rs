//! Systems, resources, events, commands and change tracking, without a schedule.
//!
//! Each topic is compiled once for each registry below, against the concrete type, as a game would use it.

#![allow(clippy::duplicate_mod)]

#[path = "../probe/mod.rs"]
mod probe;

mod growing_queues;
mod nesting;

use std::time::Duration;

use ecs_registry::prelude::*;
use probe::{Fault, Probe, catch, inject, panic_text};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pos(i32);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Vel(i32);
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Health(u32);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Player(u8);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Frozen;
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(128))]
struct Wide(u8);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Score(u32);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Hit(u32);

type Ghost = probe::Token<0>;

const FRAME: Duration = Duration::from_millis(250);

macro_rules! world {
    ($memory:ident, $health:ty) => {
        use crate::*;

        registry! {
            pub(crate) struct World {
                capacity: 200,
                memory: $memory,
                placement: Lowest,
                commands: 2048,
                components: {
                    Pos: Dense,
                    Vel: Packed,
                    Health: Tracked<$health>,
                    Player: Sparse<2>,
                    Frozen: Tracked<Empty>,
                    Probe: Dense,
                    Wide: Sparse<8>,
                    Ghost: Empty,
                },
                resources: { Score: Score(0), Trophy = Option<Probe>: None },
                events: { Hit: 4, Probe: 8, Ghost: 3 },
            }
        }
    };
}

#[path = "."]
mod heap {
    world!(Heap, Dense);

    mod closures;
    mod command_failures;
    mod commands;
    mod events;
    mod removals;
    mod running;
    mod tracking;
}

#[path = "."]
mod inline {
    world!(Inline, Packed);

    mod closures;
    mod command_failures;
    mod commands;
    mod events;
    mod removals;
    mod running;
    mod tracking;

    #[test]
    fn removals_past_capacity_drop_the_oldest_and_are_counted() {
        let mut world = World::new();
        let mut lost = Vec::new();
        for _ in 0..450 {
            lost.push(world.spawn((Health(0),)));
            world.clear();
        }
        let read = |removed: Removed<World, Health>| (removed.missed(), Vec::from_iter(removed.iter()));
        assert_eq!(world.run(read), (250, lost[250..].to_vec()));
        world.end_frame(FRAME);
        assert_eq!(world.run(read), (0, vec![]));
    }
}

#[path = "."]
mod inline_sparse {
    world!(Inline, Sparse<200>);

    mod removals;
    mod tracking;
}

#[path = "."]
mod heap_unordered {
    world!(Heap, Unordered);

    mod removals;
    mod tracking;
}
