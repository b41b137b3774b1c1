//! A serde format as an [`Input`]. It has one seed and one visitor, so little is compiled for each format.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, Expected, MapAccess, SeqAccess, Unexpected, Visitor};

use super::input::{Found, Input, Read, Reading, Stop, Want};
use crate::features::save::error::Placed;
use crate::features::save::format::BLOCK;

/// Reads one value, with code that names no format.
pub struct Plain<'a>(pub Reading<'a>);

impl<'de> DeserializeSeed<'de> for Plain<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let mut one = One(Some(deserializer), Progress::START);
        let outcome = self.0(&mut one);
        one.1.conclude(outcome, Unexpected::Other("value"), &"a part of a save")
    }
}

/// How far an input has got.
struct Progress<E> {
    read: usize,
    error: Option<E>,
}

impl<E: Error> Progress<E> {
    const START: Self = Self { read: 0, error: None };

    fn note(&mut self, outcome: Result<Option<()>, E>) -> Read {
        match outcome {
            Ok(Some(())) => self.read += 1,
            Ok(None) => return Err(Stop::End),
            Err(error) => {
                self.error = Some(error);
                return Err(Stop::Format);
            }
        }
        Ok(())
    }

    /// Makes the format's error while that still knows where it is in the text.
    fn conclude(self, outcome: Read, found: Unexpected<'_>, expected: &dyn Expected) -> Result<(), E> {
        let Err(stop) = outcome else { return Ok(()) };
        Err(match (self.error, stop) {
            (Some(error), _) => error,
            (_, Stop::End) => E::invalid_length(self.read, expected),
            (_, Stop::WrongType | Stop::Format) => E::invalid_type(found, expected),
            (_, Stop::WrongValue) => E::invalid_value(found, expected),
            (_, Stop::Other(message)) => E::custom(message),
            (_, Stop::Missing(key)) => E::missing_field(key),
            (_, Stop::Repeated(key)) => E::duplicate_field(key),
            (_, Stop::Unknown(key, keys)) => E::unknown_field(key.as_str(), keys),
            (_, Stop::Fault(place, fault)) => E::custom(Placed(place, &fault)),
        })
    }
}

type Take<'a> = &'a mut dyn FnMut(Found<'_>) -> Read;

struct One<D, E>(Option<D>, Progress<E>);

impl<'de, D: Deserializer<'de>> Input for One<D, D::Error> {
    fn next(&mut self, want: Want, expected: &'static str, take: Take<'_>) -> Read {
        let Some(deserializer) = self.0.take() else { return Err(Stop::End) };
        self.1.note(Taking { want, expected, take }.deserialize(deserializer).map(Some))
    }
}

struct Elements<A, E>(A, Progress<E>);

impl<'de, A: SeqAccess<'de>> Input for Elements<A, A::Error> {
    fn next(&mut self, want: Want, expected: &'static str, take: Take<'_>) -> Read {
        self.1.note(self.0.next_element_seed(Taking { want, expected, take }))
    }
}

struct Entries<A, E>(A, Progress<E>);

impl<'de, A: MapAccess<'de>> Input for Entries<A, A::Error> {
    fn next(&mut self, want: Want, expected: &'static str, take: Take<'_>) -> Read {
        let seed = Taking { want, expected, take };
        self.1.note(match self.1.read % 2 {
            0 => self.0.next_key_seed(Key(seed)),
            _ => self.0.next_value_seed(seed).map(Some),
        })
    }
}

struct Taking<'a> {
    want: Want,
    expected: &'static str,
    take: Take<'a>,
}

/// Keys have deserializers of their own, for which the other requests need not be compiled.
struct Key<'a>(Taking<'a>);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        match self.0.want {
            Want::Field => from.deserialize_identifier(self.0),
            Want::Name => from.deserialize_str(self.0),
            // JSON and TOML have turned a number into a text. Serde's buffer calls itself readable, whatever it holds.
            Want::TextOrU64 if from.is_human_readable() => from.deserialize_any(self.0),
            Want::TextOrU64 => from.deserialize_u64(self.0),
            Want::Text if from.is_human_readable() => from.deserialize_any(self.0),
            _ => from.deserialize_string(self.0),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Taking<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        match self.want {
            Want::Bool => from.deserialize_bool(self),
            Want::U8 => from.deserialize_u8(self),
            Want::U32 => from.deserialize_u32(self),
            Want::U64 => from.deserialize_u64(self),
            Want::Name | Want::Field | Want::TextOrU64 => Key(self).deserialize(from),
            Want::Text => from.deserialize_string(self),
            Want::TextOrTuple(_) if from.is_human_readable() => from.deserialize_any(self),
            Want::Tuple(len) | Want::TextOrTuple(len) => from.deserialize_tuple(len, self),
            Want::Maybe => from.deserialize_option(self),
            Want::List | Want::Bytes(_) => from.deserialize_seq(self),
            Want::Map => from.deserialize_map(self),
            Want::Struct(record) => from.deserialize_struct(record.name, record.keys, self),
        }
    }
}

impl Taking<'_> {
    fn leaf<E: Error>(self, found: Found<'_>, unexpected: Unexpected<'_>) -> Result<(), E> {
        Progress::START.conclude((self.take)(found), unexpected, &self.expected)
    }
}

impl<'de> Visitor<'de> for Taking<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.leaf(Found::Bool(value), Unexpected::Bool(value))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.leaf(Found::Number(number), Unexpected::Unsigned(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        match number {
            0.. => self.visit_u64(number.cast_unsigned()),
            _ => Err(E::invalid_value(Unexpected::Signed(number), &self.expected)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.leaf(Found::Text(text), Unexpected::Str(text))
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.leaf(Found::Nothing, Unexpected::Option)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.leaf(Found::Nothing, Unexpected::Unit)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let mut one = One(Some(deserializer), Progress::START);
        let outcome = (self.take)(Found::Something(&mut one));
        one.1.conclude(outcome, Unexpected::Option, &self.expected)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        // There is a byte or more for each entity, so they take no call each.
        if let Want::Bytes(most) = self.want {
            let (mut bytes, mut len) = ([0; 4 * BLOCK as usize + 1], 0);
            while len < most
                && let Some(byte) = seq.next_element()?
            {
                (bytes[len], len) = (byte, len + 1);
            }
            return self.leaf(Found::Bytes(&bytes[..len]), Unexpected::Seq);
        }
        let mut elements = Elements(seq, Progress::START);
        let outcome = (self.take)(Found::List(&mut elements));
        elements.1.conclude(outcome, Unexpected::Seq, &self.expected)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        let mut entries = Entries(map, Progress::START);
        let outcome = (self.take)(Found::Map(&mut entries));
        entries.1.conclude(outcome, Unexpected::Map, &self.expected)
    }
}
