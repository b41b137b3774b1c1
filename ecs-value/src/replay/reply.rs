//! What a replay gives for what is asked. Nothing here is generic.

use alloc::borrow::Cow;
use alloc::string::ToString;

use serde::de::Expected;

use super::parts::{Parts, Whole};
use super::{Replay, Source};
use crate::question::{Asked, Step};
use crate::{Error, Scalar, Value};

/// The text of `Entity::DANGLING`.
const NO_HANDLE: &str = "4294967295v4294967295";

pub enum Reply<'a> {
    Unit,
    None,
    Scalar(&'a Scalar),
    Text(Cow<'a, str>),
    Some(Replay<'a>),
    Newtype(Replay<'a>),
    Variant(&'a str, Replay<'a>),
    List(Parts<'a>),
    Map(Parts<'a>),
}

/// Whether a visitor says that it expects this. Nothing else tells a handle from a text, or a `NonZero` from a number.
fn expects(visitor: &dyn Expected, start: &str) -> bool {
    visitor.to_string().starts_with(start)
}

impl<'a> Replay<'a> {
    pub(super) fn reply(self, asked: Asked, visitor: &dyn Expected) -> Result<Reply<'a>, Error> {
        if let (Asked::Enum(name, variants), None) = (asked, &self.notes.answer) {
            self.notes.variants.borrow_mut().insert(name, variants);
        }
        match self.source {
            Source::Name(name) => Ok(Reply::Text(name.into())),
            Source::Blank(levels) => self.blank(levels, asked, visitor),
            Source::Value(value) => self.value(value, asked, visitor),
            Source::Path([step, rest @ ..], value) => {
                let next = self.with(Source::Path(rest, value));
                Ok(match step {
                    Step::Some => Reply::Some(next),
                    Step::Newtype => Reply::Newtype(next),
                    Step::Variant(name) => Reply::Variant(name, next),
                    Step::Item(_) => Reply::List(Parts::new(next, Whole::Step(step), asked)),
                    Step::Field(_) | Step::Key | Step::Entry(..) => {
                        Reply::Map(Parts::new(next, Whole::Step(step), asked))
                    }
                })
            }
            Source::Path([], value) => {
                self.notes.answer(|answer| {
                    answer.asked = Some(asked);
                    answer.expecting.iter_mut().for_each(|words| *words = visitor.to_string());
                });
                let value = value.ok_or_else(|| self.notes.stop())?;
                self.with(Source::Value(value)).value(value, asked, visitor)
            }
        }
    }

    fn value(self, value: &'a Value, asked: Asked, visitor: &dyn Expected) -> Result<Reply<'a>, Error> {
        let part = |value| self.with(Source::Value(value));
        let parts = |whole| Parts::new(self, whole, asked);
        Ok(match (value, asked) {
            (Value::Blank, _) => return self.blank(32, asked, visitor),
            (Value::Untyped { value, .. }, _) => return part(value).value(value, asked, visitor),
            (_, Asked::Newtype(_)) => Reply::Newtype(self),
            (Value::Option(None), Asked::Unit | Asked::UnitStruct(_)) => Reply::Unit,
            (Value::Option(None), _) | (Value::Unit, Asked::Option) => Reply::None,
            (Value::Option(Some(content)), _) => Reply::Some(part(content)),
            (_, Asked::Option) => Reply::Some(self),
            (Value::Unit, _) => Reply::Unit,
            (Value::Variant { name, content, .. }, Asked::Enum(..)) => Reply::Variant(name, part(content)),
            (Value::Scalar(Scalar::Text(name)), Asked::Enum(..)) => Reply::Variant(name, part(&Value::Unit)),
            // Under `untagged` and `flatten`, serde expects an enum as JSON writes it.
            (Value::Variant { name, content, .. }, _) => match **content {
                Value::Unit | Value::Blank => Reply::Text(name.into()),
                _ => Reply::Map(parts(Whole::Variant(name, content))),
            },
            (Value::Scalar(scalar), _) => return self.scalar(scalar, asked, visitor),
            (Value::List { items, .. }, _) => Reply::List(parts(Whole::Items(items))),
            (Value::Map { entries, .. }, _) => Reply::Map(parts(Whole::Entries(entries))),
            (Value::Struct(fields), _) => Reply::Map(parts(Whole::Fields(fields))),
        })
    }

    fn scalar(self, scalar: &'a Scalar, asked: Asked, visitor: &dyn Expected) -> Result<Reply<'a>, Error> {
        match (scalar, asked) {
            (_, Asked::F32) => scalar.fit_f32()?,
            (_, Asked::Whole(name, least, most)) => scalar.fit_whole(name, least.into(), most.into())?,
            (Scalar::Bytes(bytes), _) => self.notes.count(bytes.len()),
            (Scalar::Text(text), _) => {
                if let Some(handles) = self.handles
                    && (asked == Asked::Any || expects(visitor, "an entity"))
                    && let Some(handle) = handles(text)
                {
                    return Ok(Reply::Text(handle.into()));
                }
                self.notes.count(text.len());
            }
            _ => {}
        }
        Ok(Reply::Scalar(scalar))
    }

    fn blank(self, levels: u8, asked: Asked, visitor: &dyn Expected) -> Result<Reply<'a>, Error> {
        let deeper =
            self.with(Source::Blank(levels.checked_sub(1).ok_or_else(|| Error::new("the type holds itself"))?));
        let blanks = |len| Parts::new(deeper, Whole::Blanks(len), asked);
        Ok(match asked {
            Asked::Text | Asked::Any if expects(visitor, "an entity") => Reply::Text(NO_HANDLE.into()),
            Asked::Whole(..) | Asked::I128 | Asked::U128 => {
                Reply::Scalar(if expects(visitor, "a nonzero") { &Scalar::U8(1) } else { &Scalar::U8(0) })
            }
            Asked::F32 | Asked::F64 => Reply::Scalar(&Scalar::F32(0.0)),
            Asked::Bool => Reply::Scalar(&Scalar::Bool(false)),
            Asked::Char => Reply::Scalar(&Scalar::Char(' ')),
            Asked::Bytes => Reply::Scalar(const { &Scalar::Bytes(alloc::vec::Vec::new()) }),
            Asked::Text => Reply::Text("".into()),
            Asked::Option => Reply::None,
            Asked::Newtype(_) => Reply::Newtype(deeper),
            Asked::List => Reply::List(blanks(0)),
            Asked::Map => Reply::Map(blanks(0)),
            Asked::Tuple(len) | Asked::TupleStruct(_, len) => Reply::List(blanks(len)),
            // As a list, because `fields` has the aliases too, and a map would repeat their fields.
            Asked::Struct(_, fields) => Reply::List(blanks(fields.len())),
            Asked::Enum(_, variants) => {
                Reply::Variant(variants.first().ok_or_else(|| Error::new("the enum has no variant"))?, deeper)
            }
            Asked::Any | Asked::Ignored | Asked::Identifier => Reply::Unit,
            Asked::Unit | Asked::UnitStruct(_) | Asked::UnitVariant => Reply::Unit,
        })
    }
}
