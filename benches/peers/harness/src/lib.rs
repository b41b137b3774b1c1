//! The rows, their timing and their reports. It knows no library, so a change to one rebuilds none of this.

#![deny(unsafe_code)]

mod cli;
mod measure;
mod outcome;
mod report;
mod rows;
mod score;

pub use cli::main;
pub use measure::unoptimised_main;
