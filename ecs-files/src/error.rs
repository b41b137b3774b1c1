use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

/// Why a file was not read or written. It prints as `slot1.json:12: cause`, with the parts that it has.
pub struct Error {
    kind: ErrorKind,
    path: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

/// The cause of an [`Error`], for a game that has its own words for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system refused, as with `NotFound` for a slot that was never used.
    Io(io::ErrorKind),
    /// The file holds nothing.
    Empty,
    /// It is some other kind of file.
    NotASave,
    /// It is neither UTF-8 nor UTF-16 with a byte-order mark.
    Encoding,
    /// Its end is missing.
    CutShort,
    /// Its checksum is wrong, or its text does not parse.
    Damaged,
    /// A later version of the game wrote it.
    TooNew,
    /// Something follows the save.
    TrailingText,
    /// A value is nested too deep.
    TooDeep,
    /// It parses, but does not fit the game: an unknown name, say, or a value of another type.
    Invalid,
    /// A value would not load as it is, so nothing was written.
    Unsaveable,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self { kind, path: None, line: None, cause: cause.to_string() }
    }

    pub(crate) fn io(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }

    pub(crate) fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file, unless the bytes came from elsewhere.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line of a text, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{}:{line}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

/// The same text as `Display`, since this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
