//! The few things about a serde format that its traits do not tell.
//!
//! They are read off the names of types, as RON itself does. If a name changes, a test of the formats fails.

use core::any::type_name;

use serde::Deserializer;

/// How the data in a deserializer was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Readable,
    Binary,
    /// Serde's buffer for tagged, untagged and flattened types. It calls itself readable, whichever form it holds.
    Buffered,
}

impl Form {
    #[inline]
    pub fn of<'de, D: Deserializer<'de>>(deserializer: &D) -> Self {
        if !deserializer.is_human_readable() {
            Self::Binary
        } else if is_from::<D>("serde::") {
            Self::Buffered
        } else {
            Self::Readable
        }
    }
}

/// Whether the path of a type starts with this.
#[inline]
pub fn is_from<T>(prefix: &str) -> bool {
    type_name::<T>().starts_with(prefix)
}
