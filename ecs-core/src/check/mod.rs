//! The rules of `access` as types, so that `cargo check` and editors report a clash. Nothing here bears on soundness.

mod rules;
mod sets;

pub use rules::{Checked, Compatible, Distinct};
pub use sets::{Bool, CommandQueue, Flag, Join, Nil, Only, Optional, Set, Touch, Touches};
