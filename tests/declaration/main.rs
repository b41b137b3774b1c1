//! What `registry!` accepts, and what it generates.

// The expansion must need no `unsafe` in the user's crate.
#![forbid(unsafe_code)]

mod conditional_traits;
mod grammar;
mod hygiene;
mod many_components;
mod statics;
pub mod strict_lints;
