//! An entity from the text that it prints as.

use core::fmt;
use core::str::FromStr;

use super::Entity;

/// Reads `7v2`, with any spaces around it.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// assert_eq!("0v1".parse(), Ok(world.create()));
/// assert!("0v0".parse::<Entity>().is_err());
/// ```
impl FromStr for Entity {
    type Err = ParseEntityError;

    fn from_str(text: &str) -> Result<Self, ParseEntityError> {
        let parse = || {
            let (index, generation) = text.trim().split_once('v')?;
            Some(Self { index: index.parse().ok()?, generation: generation.parse().ok()? })
        };
        parse().ok_or(ParseEntityError)
    }
}

/// A text is not an [`Entity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseEntityError;

impl fmt::Display for ParseEntityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected an entity such as `7v2`: its index, `v`, and a generation of at least 1")
    }
}

impl core::error::Error for ParseEntityError {}
