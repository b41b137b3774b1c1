//! From a text to a tree, as a type would read it, but strictly, and with structs that may lack fields.
//!
//! Each part is checked while the format is still at it, so that the format adds the right line.

mod buffer;
mod keys;
mod visitor;

use alloc::vec::Vec;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, Unexpected};

use self::buffer::{Json, buffered};
use self::visitor::Part;
use crate::question::{Answer, Asked, Place, Step};
use crate::unused::complete_at;
use crate::{Type, Value, is_null};

/// The most steps to any part, which keeps a format with no limit of its own from overflowing the stack.
const DEEPEST: usize = 160;

/// Reads a value of a type, or a patch for one, from a format that describes itself. An unknown or repeated field, too
/// many items and a number that does not fit are errors. [`complete`](crate::complete) finds what it lacks.
pub fn read<'de, D: Deserializer<'de>>(of: Type<'_>, from: D) -> Result<Value, D::Error> {
    Next(&mut Reader { of: Some(of), path: Vec::new() }).deserialize(from)
}

struct Reader<'a> {
    /// `None` inside what serde buffers.
    of: Option<Type<'a>>,
    path: Vec<Step>,
}

impl Reader<'_> {
    fn place(&self) -> Option<Place<'_>> {
        self.of.map(|of| Place { of, path: &self.path })
    }

    fn ask(&self) -> Answer {
        self.place().map(Place::ask).unwrap_or_default()
    }

    fn within<T>(&mut self, step: Step, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let outcome = read(self);
        self.path.pop();
        outcome
    }

    /// Whether the part in hand is in one that a merge replaces whole, so that it must lack nothing.
    fn is_in_whole(&self) -> bool {
        self.path.iter().any(|step| matches!(step, Step::Item(_) | Step::Variant(_) | Step::Key))
    }

    /// Checks the part in hand, unless it is a struct or a map that a merge may yet complete.
    fn check(&self, value: &mut Value) -> Result<(), crate::Error> {
        match self.place() {
            Some(_) if matches!(value, Value::Struct(_) | Value::Map { .. }) && !self.is_in_whole() => Ok(()),
            Some(place) => complete_at(place, value),
            None => Ok(()),
        }
    }

    fn checked<E: de::Error>(&self, mut value: Value) -> Result<Value, E> {
        self.check(&mut value).map(|()| value).map_err(|error| match error.0.starts_with("missing field") {
            true => E::custom(format_args!("{error}; a variant or a list inherits nothing, so write it whole")),
            false => E::custom(error),
        })
    }
}

/// The part at the reader's path.
struct Next<'r, 'a>(&'r mut Reader<'a>);

impl<'de> DeserializeSeed<'de> for Next<'_, '_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        let Self(reader) = self;
        if reader.path.len() > DEEPEST {
            return Err(de::Error::custom(format_args!("a value is nested more than {DEEPEST} deep")));
        }
        let asked = reader.ask().asked.unwrap_or(Asked::Any);
        let (is_key, is_typed) = (matches!(reader.path.last(), Some(Step::Key)), reader.of.is_some());
        let part = Part { reader, asked };
        match asked {
            // JSON adds the right line only to an error from inside a visitor.
            Asked::Any if is_typed && !is_key && is_null::<D::Error>(Unexpected::Unit) => {
                from.deserialize_any(Json(part.reader))
            }
            Asked::Any if is_typed && !is_key => part.reader.checked(buffered(from)?.unchecked()),
            Asked::Ignored => Err(de::Error::custom("nothing reads this value; remove it")),
            // JSON and TOML write every key as a text, and parse it only if asked to.
            Asked::Whole(_, 0, _) if is_key => from.deserialize_u64(part),
            Asked::Whole(..) if is_key => from.deserialize_i64(part),
            Asked::Bool if is_key => from.deserialize_bool(part),
            Asked::Identifier => from.deserialize_str(part),
            Asked::I128 => from.deserialize_i128(part),
            Asked::U128 => from.deserialize_u128(part),
            Asked::Bytes => from.deserialize_byte_buf(part),
            Asked::Option => from.deserialize_option(part),
            Asked::Unit => from.deserialize_unit(part),
            Asked::UnitStruct(name) => from.deserialize_unit_struct(name, part),
            Asked::Newtype(name) => from.deserialize_newtype_struct(name, part),
            Asked::List => from.deserialize_seq(part),
            Asked::Tuple(len) => from.deserialize_tuple(len, part),
            Asked::TupleStruct(name, len) => from.deserialize_tuple_struct(name, len, part),
            Asked::Map => from.deserialize_map(part),
            Asked::Struct(name, fields) => from.deserialize_struct(name, fields, part),
            Asked::Enum(name, variants) => from.deserialize_enum(name, variants, part),
            // A scalar is taken as it is written, so that every format has the same rules for what fits.
            _ => from.deserialize_any(part),
        }
    }
}
