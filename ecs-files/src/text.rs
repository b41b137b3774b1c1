//! From bytes to text, as editors leave it.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::error::{Error, ErrorKind};

/// Reads a text file: UTF-8 with or without a byte-order mark, or UTF-16 with one.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let read = || Ok(decode(&fs::read(&path).map_err(Error::io)?)?.into_owned());
    read().map_err(|error: Error| error.in_file(path.as_ref()))
}

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, encoding, true) => {
            let cause = format_args!("the text is not valid {}; save it as UTF-8", encoding.name());
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            Err(Error::new(ErrorKind::Encoding, cause).at_line(line_at(&text, offset)))
        }
    }
}

/// What can be read of bytes that may be no text.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// The line, from 1, of the byte at this offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
