//! Hooks: functions that run at once when a value arrives or leaves. The seam in `state/columns.rs` runs them.

mod function;
mod rebuilding;

pub use rebuilding::{after_rewind, before_rewind};
