//! A registry's state, and every change to it.

mod bundle;
mod columns;
mod commands;
#[cfg(feature = "profile")]
mod counting;
mod destroying;
mod frame;
mod parts;
#[cfg(feature = "alloc")]
pub mod progress;
mod room;
mod signature;
mod slot;
mod spawning;

pub use bundle::{And, Bundle, Components};
pub use commands::{Command, CommandQueue, play_commands};
#[cfg(feature = "profile")]
pub use counting::{Census, Pass};
pub use frame::Ending;
pub use parts::{ColumnOf, Core, RawOf, RingOf, Values, core_mut, core_of, core_ptr};
pub use signature::{Signature, Words};
pub use slot::Slot;
