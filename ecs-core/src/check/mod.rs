//! The rules of `access` as types, so that `cargo check` and editors report a clash. Nothing here bears on soundness.

mod reworded;
mod rules;
mod sets;

#[cfg(feature = "alloc")]
pub use reworded::Portable;
pub use reworded::{Deferrable, Initial};
pub use rules::{Checked, Compatible, Distinct};
pub use sets::{Bool, CommandQueue, Flag, Join, Nil, Only, Optional, Set, Touch, Touches};
