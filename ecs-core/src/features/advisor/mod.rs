//! The advisor: counts how each component is used, and recommends a strategy from measured costs.
//!
//! The layers below call the `count_` methods of `state/counting.rs`, each call behind the feature. The counts do not depend on
//! the strategies, so every declaration of one game gets the same advice.

#![forbid(unsafe_code)]

mod advice;
mod choice;
mod cost;
mod counted;
#[allow(clippy::approx_constant, reason = "a measured cost may happen to be near one")]
mod fitted;
mod memory;
mod printing;
mod reason;
mod work;

pub use advice::{Advice, ComponentAdvice};
