//! One text of prefabs, in one of three formats.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use ecs_registry::{PrefabError, PrefabReader, ReadsPrefabs};
use ron::extensions::Extensions;
use serde::Deserializer;

use crate::error::{Error, ErrorKind};
use crate::text::line_at;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Toml,
    Json,
    Ron,
}

impl Syntax {
    pub fn of(path: &Path) -> Option<Self> {
        let (end, all) = (path.extension()?, [("toml", Self::Toml), ("json", Self::Json), ("ron", Self::Ron)]);
        all.into_iter().find(|(name, _)| end.eq_ignore_ascii_case(name)).map(|(_, syntax)| syntax)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    syntax: Syntax,
    text: String,
}

/// What a text is parsed for.
enum Purpose<'a, R: ReadsPrefabs> {
    Read(&'a mut PrefabReader<R>),
    Locate(&'a PrefabError),
}

impl<R: ReadsPrefabs> Purpose<'_, R> {
    fn serve<'de, D: Deserializer<'de>>(self, text: D) -> Result<(), D::Error> {
        match self {
            Self::Read(reader) => reader.read(text),
            Self::Locate(error) => PrefabReader::<R>::locate(error, text).map_or(Ok(()), Err),
        }
    }
}

impl Source {
    pub fn new(path: &Path, text: String) -> Result<Self, Error> {
        let unknown = || Error::new(ErrorKind::Invalid, "its name must end in .toml, .json or .ron").in_file(path);
        Ok(Self { path: path.into(), syntax: Syntax::of(path).ok_or_else(unknown)?, text })
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn read_into<R: ReadsPrefabs>(&self, reader: &mut PrefabReader<R>) -> Result<(), Error> {
        if self.is_blank() && self.syntax != Syntax::Toml {
            return Err(self.error(ErrorKind::Empty, 1, "it is empty; to have no prefabs, write `{}`"));
        }
        self.parse(Purpose::Read(reader))
    }

    /// Adds the file and the line to an error that was found after it was read.
    pub fn locate<R: ReadsPrefabs>(&self, error: &PrefabError) -> Error {
        let line = self.parse(Purpose::<R>::Locate(error)).err().and_then(|located| located.line());
        self.error(ErrorKind::Invalid, line.unwrap_or(1), error)
    }

    fn error(&self, kind: ErrorKind, line: usize, cause: impl Display) -> Error {
        // A parser says what it expected, and seldom what it found.
        let found = self.text.lines().nth(line.saturating_sub(1)).map(str::trim).filter(|_| kind == ErrorKind::Damaged);
        let found = found.filter(|found| (1..=80).contains(&found.len()) && !found.contains('\r'));
        let cause = format_args!("{cause}{}", found.map(|found| format!(", in `{found}`")).unwrap_or_default());
        Error::new(kind, cause).at_line(line.max(1)).in_file(&self.path)
    }

    fn parse<R: ReadsPrefabs>(&self, purpose: Purpose<'_, R>) -> Result<(), Error> {
        let text = self.text.as_str();
        match self.syntax {
            Syntax::Toml => {
                let line = |error: &toml::de::Error| line_at(text, error.span().map_or(0, |span| span.start));
                let document = toml::Deserializer::parse(text)
                    .map_err(|error| self.error(ErrorKind::Damaged, line(&error), error.message()))?;
                purpose.serve(document).map_err(|error| self.error(ErrorKind::Invalid, line(&error), error.message()))
            }
            Syntax::Json => {
                let mut json = serde_json::Deserializer::from_str(text);
                purpose.serve(&mut json).and_then(|()| json.end()).map_err(|error| {
                    let kind = if error.is_data() { ErrorKind::Invalid } else { ErrorKind::Damaged };
                    let (message, place) =
                        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
                    self.error(kind, error.line(), message.strip_suffix(&place).unwrap_or(&message))
                })
            }
            Syntax::Ron => {
                // As in the other two, a value that is there needs no `Some`.
                let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
                let parse = || {
                    let mut ron = ron::Deserializer::from_str_with_options(text, &options)?;
                    purpose.serve(&mut ron).and_then(|()| ron.end()).map_err(|error| ron.span_error(error))
                };
                parse().map_err(|ron::error::SpannedError { code, span }| {
                    let is_data = matches!(code, ron::Error::Message(_) | ron::Error::InvalidValueForType { .. });
                    // The span may end after white space, which is not the cause.
                    let line = if is_data { span.start.line } else { span.end.line };
                    self.error(if is_data { ErrorKind::Invalid } else { ErrorKind::Damaged }, line, code)
                })
            }
        }
    }
}
