//! Files for `ecs-registry`.

#![forbid(unsafe_code)]

// Each group uses only those above it.
mod error;

mod text;

pub use error::{Error, ErrorKind};
pub use text::read_text;
