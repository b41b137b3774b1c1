//! Functions as systems, and their parameters.

mod commands;
#[cfg(feature = "alloc")]
mod erased;
mod events;
mod function;
mod param;
mod removed;
mod resources;

pub use commands::Commands;
#[cfg(feature = "alloc")]
pub use erased::{Erased, Repeatable};
pub use events::{Events, EventsMut};
#[cfg(feature = "alloc")]
pub use function::Takes;
pub use function::{System, run};
#[cfg(feature = "alloc")]
pub use param::{Context, Source};
pub use param::{Dt, Param};
pub use removed::Removed;
pub use resources::{Res, ResMut};
