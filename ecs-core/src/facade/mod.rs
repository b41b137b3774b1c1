//! The traits that a game names, which gather the tiers below.

mod bounds;
mod has;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod introspect;
mod mistaken;
mod reference;
mod registry;
mod relations;
mod rules;
#[cfg(any(feature = "profile", feature = "serde"))]
pub mod tools;

pub use bounds::Restorable;
#[cfg(feature = "serde")]
pub use bounds::{Loadable, Saveable};
pub use has::{Has, HasEvent, HasRelation, HasResource};
#[cfg(all(feature = "serde", feature = "alloc"))]
pub use introspect::Introspect;
pub use reference::ComponentRef;
pub use registry::Registry;
pub use relations::Relations;
pub use rules::{Checked, Compatible, Obeys, Returns};
