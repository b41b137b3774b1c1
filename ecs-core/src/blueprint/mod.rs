//! Blueprints: sets of component values chosen at run time.

mod abilities;
mod deferred;
mod methods;
mod spawning;
mod traits;
mod values;

pub use abilities::{Abilities, Cloneable, Lacking, Probe};
pub(crate) use methods::blueprint_methods;
pub use traits::OnComponents;
pub use values::Blueprint;
