//! Each row in the other Rust libraries, at their best safe API, and in plain arrays.
//!
//! Nothing here depends on ecs-registry, so a change to it rebuilds none of this.

#![deny(unsafe_code)]

mod arrays;
mod bevy;
mod frames;
mod gecs;
mod hecs;
mod shipyard;
mod sparsey;
mod specs;

use work::Library;

pub const LIBRARIES: [Library; 7] = [
    Library { name: "hecs", cases: hecs::cases },
    Library { name: "bevy_ecs", cases: bevy::cases },
    Library { name: "sparsey", cases: sparsey::cases },
    Library { name: "specs", cases: specs::cases },
    Library { name: "gecs", cases: gecs::cases },
    Library { name: "shipyard", cases: shipyard::cases },
    Library { name: work::ARRAYS, cases: arrays::cases },
];
