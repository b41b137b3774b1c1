use core::fmt::{self, Debug, Display};

/// The start of a name that is known only at run time, for an error that is `Copy`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShortName {
    bytes: [u8; 22],
    /// Of the whole name, up to 255.
    len: u8,
}

impl ShortName {
    pub(crate) fn new(name: &str) -> Self {
        let mut short = Self { bytes: [0; _], len: name.len().try_into().unwrap_or(u8::MAX) };
        short.bytes.iter_mut().zip(name.bytes()).for_each(|(kept, byte)| *kept = byte);
        short
    }

    pub(crate) fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kept, rest) = self.bytes.get(..self.len.into()).map_or((&self.bytes[..], "..."), |whole| (whole, ""));
        write!(f, "{}{rest}", kept.utf8_chunks().next().map_or("", |chunk| chunk.valid()).escape_debug())
    }
}

impl Debug for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
