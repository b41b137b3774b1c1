//! A registry's state, and every change to it.

mod bundle;
mod columns;
mod commands;
#[cfg(feature = "profile")]
mod counting;
mod destroying;
mod frame;
mod game_state;
#[cfg(feature = "alloc")]
mod lineage;
pub mod links;
mod parts;
#[cfg(feature = "alloc")]
pub mod progress;
mod room;
mod side;
mod signature;
mod slot;
mod spawning;
mod stamps;
pub mod stores;
#[cfg(feature = "alloc")]
pub mod tags;

pub use bundle::{And, Bundle, Components, assert_bundle};
pub use commands::{Command, CommandQueue, Sendable, play_commands};
#[cfg(feature = "profile")]
pub use counting::{Census, Pass};
pub use destroying::{Destroy, Destroyer};
pub use frame::Ending;
pub use game_state::{State, settle_states};
pub use parts::{ColumnOf, Core, RawOf, RingOf, Values, core_mut, core_of, core_ptr};
pub use side::Side;
pub use signature::{Signature, Words};
pub use slot::Slot;
