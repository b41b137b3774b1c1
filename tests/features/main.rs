//! The features whose suites are too small for a program each.

#[path = "../probe/mod.rs"]
mod probe;

#[cfg(feature = "profile")]
mod advice;
mod blueprints;
#[cfg(feature = "serde")]
mod hooks;
mod snapshots;
mod tags;
