//! Looking at a registry as a whole, or at one column of it.

mod comparing;
mod describing;
mod stats;
mod values;

pub use comparing::{Comparing, eq};
pub use describing::{Describing, debug};
pub use stats::{ComponentStats, Stats};
pub use values::Values;
