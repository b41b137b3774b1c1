use core::fmt::{self, Write};

use serde::de::{Error, Unexpected};

/// Whether the format with this error calls a value `null`, which people write for "not there". To serde, JSON's `null`
/// and RON's `()` are the same.
pub fn is_null<E: Error>(value: Unexpected<'_>) -> bool {
    struct Search;

    impl Write for Search {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            if piece.contains("null") { Err(fmt::Error) } else { Ok(()) }
        }
    }

    write!(Search, "{}", E::invalid_type(value, &"")).is_err()
}
