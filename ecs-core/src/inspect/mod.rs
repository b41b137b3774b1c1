//! Looking at a registry as a whole, or at one entity or column of it. Nothing below depends on these.

mod cloning;
mod comparing;
mod describing;
mod reference;
mod signature;
mod stats;
mod values;

pub use cloning::{Cloning, clone, clone_from};
pub use comparing::{Comparing, eq};
pub use describing::{Describing, debug};
pub use reference::ComponentRef;
pub use signature::Signature;
pub use stats::{ComponentStats, Stats};
pub use values::Values;
