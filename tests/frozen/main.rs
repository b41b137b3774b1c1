//! A program written against release 0.1, with all of the grammar of `registry!` and every call of the API.
//!
//! It is frozen: a change that needs an edit here breaks users, and new API gets a new file. `make semver` cannot see
//! what a macro accepts or generates, nor a return type, so the types here are spelt out.

#![forbid(unsafe_code)]

mod declaration;
mod entities;
mod schedules;
mod state;
mod systems;
mod views;
