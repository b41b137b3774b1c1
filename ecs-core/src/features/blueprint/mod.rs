//! Blueprints: sets of component values chosen at run time.

mod deferred;
#[cfg(feature = "serde")]
mod encoding;
mod spawning;
mod traits;
mod values;

pub use traits::OnComponents;
pub use values::Blueprint;
