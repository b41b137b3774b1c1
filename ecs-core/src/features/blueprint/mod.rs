//! Blueprints: sets of component values chosen at run time.

mod bundle;
#[cfg(feature = "serde")]
mod encoding;
mod traits;
mod values;

#[cfg(feature = "alloc")]
pub use bundle::Outline;
#[cfg(all(feature = "alloc", feature = "serde"))]
pub use encoding::{Keys, capture_component, read_component, replay_component};
pub use values::Blueprint;
