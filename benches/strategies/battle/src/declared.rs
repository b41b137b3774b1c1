//! The one simulation, compiled against each declaration that `build.rs` writes.

use anyhow::Result;

use crate::half::{Played, observe};

const SHIPS: usize = 400;
const SEED: u64 = 1;
pub const FRAMES: usize = 1_200;

/// A declaration's name, and a function that plays the whole battle under it.
pub type Declaration = (&'static str, fn() -> Result<Played>);

macro_rules! declarations {
    ($($(#[$cfg:meta])? $module:ident: $name:literal,)*) => {
        pub const ALL: &[Declaration] = &[$($(#[$cfg])? ($name, $module::play)),*];

        $($(#[$cfg])? #[path = "../../../../examples/space_battle/src"] mod $module {
            use super::*;

            #[allow(dead_code, unused_imports, clippy::duplicate_mod, reason = "each copy is only played")]
            mod sim;

            mod world {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".rs"));
            }

            pub fn play() -> Result<Played> {
                let mut battle = sim::Battle::new(SHIPS, SEED, sim::Blueprints::standard())?;
                (0..FRAMES).for_each(|_| battle.step());
                Ok(observe(&battle.world, battle.outcome().to_string()))
            }
        })*
    };
}

declarations! {
    unordered: "all Unordered",
    dense: "all Dense",
    #[cfg(advised)]
    advised: "as advised",
}
