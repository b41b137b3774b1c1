//! What `registry!` accepts, and what it generates.

// The expansion must need no `unsafe` in the user's crate.
#![forbid(unsafe_code)]

mod attributes;
mod conditional_traits;
mod grammar;
mod hygiene;
pub mod layers;
mod many_components;
mod statics;
pub mod strict_lints;
mod too_large;
