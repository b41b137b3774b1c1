//! The simulation. It knows nothing of files or windows, nor of which strategy holds a component.
//!
//! It is deterministic: time moves in equal steps, chance comes from a seeded resource, parallel systems write only
//! to their own entity, and the maths keeps to `+ - * /` and `sqrt`, which round alike on every platform.

mod arena;
mod battle;
mod blueprints;
mod bounds;
mod components;
mod deaths;
mod flight;
mod grid;
mod reinforcements;
mod rng;
mod weapons;

use super::world::World;

pub use arena::{Arena, MAX_SHIPS};
pub use battle::{Battle, Frame, Outcome, STEP};
pub use blueprints::Blueprints;
pub use components::*;
pub use deaths::{Killed, Score};
pub use grid::Grid;
pub use rng::Rng;
pub use weapons::Hits;
