use alloc::string::{String, ToString};
use core::fmt::{self, Display};

use serde::de::{Expected, Unexpected};

use crate::{Names, Suggestion, unused};

/// Why a value does not suit its type, or what the type's own `Serialize` or `Deserialize` objected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl Error {
    /// An error with this message.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// Says that a name is none of those of its sort, and which is nearest.
    pub fn unknown<'a>(sort: &str, name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Self {
        let (list, suggestion, name) = (Names(names.clone()), Suggestion(name, names), name.escape_debug());
        Self::new(format_args!("unknown {sort} `{name}`; the {sort}s are {list}{suggestion}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        unused::note_refusal(found);
        match found {
            Unexpected::Option => Self::new(format_args!("invalid type: null or an option, expected {expected}")),
            Unexpected::Unit => Self::new(format_args!("invalid type: no value or a bare word, expected {expected}")),
            _ => Self::new(format_args!("invalid type: {found}, expected {expected}")),
        }
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        unused::note_refusal(found);
        Self::new(format_args!("invalid value: {found}, expected {expected}"))
    }

    fn unknown_variant(name: &str, names: &'static [&'static str]) -> Self {
        Self::unknown("variant", name, names.iter().copied())
    }

    fn unknown_field(name: &str, names: &'static [&'static str]) -> Self {
        Self::unknown("field", name, names.iter().copied())
    }
}
