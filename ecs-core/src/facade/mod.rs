//! The traits that a game names, which gather the layers below.

mod bounds;
mod has;
mod mistaken;
mod reference;
mod registry;
mod rules;

pub use bounds::Restorable;
#[cfg(feature = "serde")]
pub use bounds::{Loadable, Saveable};
pub use has::{Has, HasEvent, HasResource};
pub use reference::ComponentRef;
pub use registry::Registry;
pub use rules::{Checked, Compatible, Distinct};

/// All the [`SideState`](crate::declare::SideState) of a registry.
#[cfg(feature = "alloc")]
pub type Sides = crate::features::tags::Tags;
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
pub type Sides = ();
