//! Hooks: functions that run at once when a value arrives or leaves. The seam in `state/columns.rs` runs them.

#[cfg(feature = "serde")]
mod filling;
mod function;
mod rebuilding;

#[cfg(feature = "serde")]
pub use filling::fill_missing;
pub use rebuilding::{after_rewind, before_rewind};
