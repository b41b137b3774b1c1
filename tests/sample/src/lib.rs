//! The registry that the examples in the API reference share, compiled once. Each starts with a hidden
//! `use sample::*;`.

pub use declaration::*;
pub use ecs_registry::prelude::*;

#[allow(missing_docs, reason = "the crate docs of `ecs-registry` show this file")]
#[path = "../../../src/sample.rs"]
mod declaration;
