//! A blueprint through serde: a map from component name to value.

mod marker;
mod read;
mod write;

use crate::declare::Declared;
use crate::features::save::{LoadVisitor, SaveVisitor};

/// `Saveable`, but for resources: one of those may be a blueprint, whose bound would then depend on itself.
pub trait SaveableComponents: Declared {
    /// Visits each component that is not transient.
    fn visit_saved_components(visitor: &mut impl SaveVisitor<Self>);
}

/// The same for `Loadable`.
pub trait LoadableComponents<'de>: Declared {
    /// Visits each component that is not transient.
    fn visit_loaded_components(visitor: &mut impl LoadVisitor<Self>);
}
