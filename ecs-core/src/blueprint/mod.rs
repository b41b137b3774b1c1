//! Blueprints: sets of component values chosen at run time.

mod abilities;
mod deferred;
#[cfg(feature = "serde")]
mod encoding;
mod methods;
mod spawning;
mod traits;
mod values;

pub use abilities::{Abilities, Cloneable, Lacking, Probe};
#[cfg(feature = "serde")]
pub use encoding::{LoadableComponents, SaveableComponents};
pub(crate) use methods::blueprint_methods;
pub use traits::OnComponents;
pub use values::Blueprint;
