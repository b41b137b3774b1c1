//! The plainest value of any type: zeros, empty lists and first variants. It stands in for `Default`, which a component
//! need not have.

use std::iter;

use ecs_registry::Entity;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Error as _, Expected, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::Error;
use super::replay::Chosen;

/// The deserializer.
#[derive(Clone, Copy)]
pub struct Blank {
    /// How much deeper it may go. An enum's first variant may hold the enum.
    levels: u8,
}

impl Blank {
    pub const TOP: Self = Self { levels: 32 };

    fn deeper(self) -> Result<Self, Error> {
        let levels = self.levels.checked_sub(1).ok_or_else(|| Error::custom("the type holds itself"))?;
        Ok(Self { levels })
    }
}

/// Whether a visitor says that it expects this. A handle and a `NonZero` refuse the plainest text and number.
fn expects(visitor: &dyn Expected, start: &str) -> bool {
    visitor.to_string().starts_with(start)
}

macro_rules! answers {
    ($($($method:ident)+ => |$visitor:ident| $answer:expr;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $visitor: V) -> Result<V::Value, Error> {
            $answer
        }
    )+)*};
}

type Name = &'static str;
type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Blank {
    type Error = Error;

    answers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128 => |visitor| {
            let least = expects(&visitor, "a nonzero").into();
            visitor.visit_u8(least)
        };
        deserialize_str deserialize_string => |visitor| {
            let text = if expects(&visitor, "an entity") { Entity::DANGLING.to_string() } else { String::new() };
            visitor.visit_string(text)
        };
        deserialize_f32 deserialize_f64 => |visitor| visitor.visit_f32(0.0);
        deserialize_bool => |visitor| visitor.visit_bool(false);
        deserialize_char => |visitor| visitor.visit_char(' ');
        deserialize_bytes deserialize_byte_buf => |visitor| visitor.visit_bytes(&[]);
        deserialize_option => |visitor| visitor.visit_none();
        deserialize_seq => |visitor| visitor.visit_seq(SeqDeserializer::new(iter::empty::<()>()));
        deserialize_map => |visitor| visitor.visit_map(MapDeserializer::new(iter::empty::<((), ())>()));
        deserialize_any => |visitor| visitor.visit_unit();
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self.deeper()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new(iter::repeat_n(self.deeper()?, len)))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: Name, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    // As a list, because `fields` has the aliases too, and a map would repeat their fields.
    fn deserialize_struct<V: Visitor<'de>>(self, _: Name, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: Name, variants: Names, visitor: V) -> Result<V::Value, Error> {
        let first = variants.first().ok_or_else(|| Error::custom("the enum has no variant"))?;
        visitor.visit_enum(Chosen(first, self.deeper()?))
    }

    forward_to_deserialize_any! { unit unit_struct identifier ignored_any }
}

impl IntoDeserializer<'_, Error> for Blank {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
