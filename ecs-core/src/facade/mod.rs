//! The traits that a game names, which gather the layers below.

mod bounds;
mod has;
mod mistaken;
mod names;
mod reference;
mod registry;
mod rules;
mod vacancies;

pub use bounds::Restorable;
#[cfg(feature = "serde")]
pub use bounds::{Loadable, Saveable};
pub use has::{Has, HasEvent, HasResource};
pub use names::Names;
pub use reference::ComponentRef;
pub use registry::Registry;
pub use rules::{Checked, Compatible, Distinct};
pub use vacancies::Room;

/// All the [`SideState`](crate::declare::SideState) of a registry.
#[cfg(feature = "alloc")]
pub type Sides = crate::features::tags::Tags;
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
pub type Sides = ();
