//! From bytes to a deserializer, and from its errors to ours.

use std::fmt::Display;

use ecs_registry::LoadError;
use serde::Deserializer;
use serde::de::Visitor;

use super::envelope;
use super::format::{Format, ron_options};
use crate::error::{Error, ErrorKind};
use crate::text;

/// How each kind of comment starts and ends.
const COMMENTS: [(&str, &str); 3] = [("//", "\n"), ("#", "\n"), ("/*", "*/")];

/// Something to do with a save, in any form.
pub trait Job {
    type Output;

    fn run<'de, D: Deserializer<'de>>(self, save: D) -> Result<Self::Output, Failure<D::Error>>;
}

/// What a job made of the format's error.
pub struct Failure<E> {
    pub kind: ErrorKind,
    pub cause: String,
    pub error: E,
}

impl<E: Display> From<LoadError<E>> for Failure<E> {
    fn from(error: LoadError<E>) -> Self {
        let kind = match &error {
            error if error.is_too_new() => ErrorKind::TooNew,
            error if error.is_too_deep() => ErrorKind::TooDeep,
            error if error.is_not_a_save() => ErrorKind::NotASave,
            _ => ErrorKind::Invalid,
        };
        Self { kind, cause: error.to_string(), error: error.into_inner() }
    }
}

pub fn read<J: Job>(bytes: &[u8], job: J) -> Result<J::Output, Error> {
    if envelope::is_sealed(bytes) {
        let mut save = rmp_serde::Deserializer::from_read_ref(envelope::open(bytes)?);
        save.set_max_depth(u16::MAX.into());
        return job.run(&mut save).map_err(|failure| explain(failure.kind, failure.cause));
    }
    // A picture is no text either, but should be called not a save.
    let text = text::decode(bytes).or_else(|error| form_of(&text::decode_lossy(bytes)).and(Err(error)))?;
    if form_of(&text)? == Format::Json { read_json(&text, job) } else { read_ron(&text, job) }
}

/// Tells the form by the start of the text, after any comments.
fn form_of(text: &str) -> Result<Format, Error> {
    let mut rest = text.trim_start();
    if rest.is_empty() {
        return Err(Error::new(ErrorKind::Empty, "the file is empty"));
    }
    while let Some((_, end)) = COMMENTS.iter().find(|(start, _)| rest.starts_with(start)) {
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    match rest.strip_prefix("Save").unwrap_or(rest).trim_start().bytes().next() {
        Some(b'{') => Ok(Format::Json),
        Some(b'(') => Ok(Format::Ron),
        _ => Err(Error::new(ErrorKind::NotASave, "it is not a save: neither JSON, RON nor the binary form")),
    }
}

fn read_json<J: Job>(text: &str, job: J) -> Result<J::Output, Error> {
    let (mut json, mut is_read) = (serde_json::Deserializer::from_str(text), false);
    json.disable_recursion_limit();
    job.run(Whole(&mut json, serde_json::Deserializer::end, &mut is_read)).map_err(|Failure { kind, cause, error }| {
        match () {
            () if is_read => explain(ErrorKind::TrailingText, format_args!("at line {}", error.line())),
            () if error.is_eof() => explain(ErrorKind::CutShort, &error),
            () if error.is_syntax() && is_at_comment(text, &error) => {
                explain(ErrorKind::Damaged, format_args!("JSON has no comments; remove that at line {}", error.line()))
            }
            () if error.is_syntax() => explain(ErrorKind::Damaged, cause),
            () => explain(kind, cause),
        }
        .at_line(error.line().max(1))
    })
}

fn is_at_comment(text: &str, error: &serde_json::Error) -> bool {
    let rest =
        text.lines().nth(error.line().saturating_sub(1)).and_then(|line| line.get(error.column().saturating_sub(1)..));
    rest.is_some_and(|rest| COMMENTS.iter().any(|(start, _)| rest.starts_with(start)))
}

fn read_ron<J: Job>(text: &str, job: J) -> Result<J::Output, Error> {
    let mut ron = ron::Deserializer::from_str_with_options(text, &ron_options())
        .map_err(|error| explain(ErrorKind::Damaged, &error.code).at_line(error.span.end.line))?;
    let mut is_read = false;
    job.run(Whole(&mut ron, ron::Deserializer::end, &mut is_read)).map_err(|Failure { kind, cause, error }| {
        use ron::Error::*;
        let at = text.len() - ron.remainder().len();
        let line = text::line_at(text, at);
        match error {
            _ if is_read => explain(ErrorKind::TrailingText, format_args!("at line {line}")),
            _ if kind == ErrorKind::TooDeep => explain(kind, cause),
            _ if matches!(error, Eof | ExpectedStringEnd) || !text[at..].contains(')') => {
                explain(ErrorKind::CutShort, format_args!("it ends at line {}", text.lines().count()))
            }
            Message(_)
            | InvalidValueForType { .. }
            | ExpectedDifferentLength { .. }
            | NoSuchEnumVariant { .. }
            | NoSuchStructField { .. }
            | MissingStructField { .. }
            | IntegerOutOfBounds => explain(kind, format_args!("{cause} at line {line}")),
            _ => explain(ErrorKind::Damaged, format_args!("{cause} at line {line}")),
        }
        .at_line(line)
    })
}

/// Puts the kind in words, where the loader's own message does not.
fn explain(kind: ErrorKind, cause: impl Display) -> Error {
    let cause = cause.to_string();
    match kind {
        ErrorKind::TrailingText => Error::new(kind, format_args!("trailing text follows the save {cause}; remove it")),
        ErrorKind::CutShort => Error::new(kind, format_args!("the save is cut short: {cause}")),
        ErrorKind::Damaged => Error::new(kind, format_args!("the text is damaged: {cause}")),
        ErrorKind::NotASave if !cause.contains("not a save") => {
            Error::new(kind, format_args!("it is not a save: {cause}"))
        }
        _ => Error::new(kind, cause),
    }
}

/// A text's deserializer, the check that nothing follows, and whether it has come to that. The check is part of reading
/// the save, so that the registry has not been replaced when it fails.
struct Whole<'a, D, E>(&'a mut D, fn(&mut D) -> Result<(), E>, &'a mut bool);

impl<'de, D, E: serde::de::Error> Deserializer<'de> for Whole<'_, D, E>
where
    for<'a> &'a mut D: Deserializer<'de, Error = E>,
{
    type Error = E;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, E> {
        let Self(text, end, is_read) = self;
        let value = text.deserialize_struct(name, fields, visitor)?;
        *is_read = true;
        end(text).map(|()| value)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, E> {
        Err(E::custom("a save is a struct"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
