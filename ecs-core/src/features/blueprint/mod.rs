//! Blueprints: sets of component values chosen at run time.

mod bundle;
#[cfg(feature = "serde")]
mod encoding;
mod traits;
mod values;

#[cfg(all(feature = "alloc", feature = "serde"))]
pub use encoding::{Draft, Named};
pub use values::Blueprint;
