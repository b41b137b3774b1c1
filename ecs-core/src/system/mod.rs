//! Functions as systems, and their parameters.

mod commands;
mod dt;
mod events;
mod fetch;
mod function;
mod param;
mod removed;
mod resources;

pub use commands::Commands;
#[cfg(feature = "alloc")]
pub use commands::Lenient;
pub use dt::Dt;
pub use events::{Events, EventsMut};
#[cfg(feature = "alloc")]
pub use function::{Answer, Erased, Takes};
pub use function::{System, run};
pub use param::{Context, Lent, Param, Use, Uses};
#[cfg(feature = "alloc")]
pub use param::{Failure, Source};
pub use removed::Removed;
pub use resources::{Res, ResMut, TrackedIn};
