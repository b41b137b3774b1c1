//! From a tree to any `Deserialize`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::iter;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, EnumAccess, IntoDeserializer, VariantAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::blank::Blank;
use super::{Error, Scalar, Value};

/// The variants of each enum, by its name. Serde tells them only to a deserializer, so a replay notes them.
pub type Variants = RefCell<BTreeMap<&'static str, &'static [&'static str]>>;

/// The deserializer.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub value: &'a Value,
    pub variants: &'a Variants,
}

impl<'a> Replay<'a> {
    fn part(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }
}

/// Methods that a blank answers by the type asked for, and any other value by what it is.
macro_rules! by_type_if_blank {
    ($($method:ident($($argument:ident: $Type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $Type,)* visitor: V) -> Result<V::Value, Error> {
            match self.value {
                Value::Blank => Blank::TOP.$method($($argument,)* visitor),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

type Name = &'static str;
type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Replay<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Unit => visitor.visit_unit(),
            Value::Blank => Blank::TOP.deserialize_any(visitor),
            Value::Scalar(scalar) => scalar.visit(visitor),
            Value::Option(None) => visitor.visit_none(),
            Value::Option(Some(value)) => visitor.visit_some(self.part(value)),
            Value::List { items, .. } => {
                SeqDeserializer::new(items.iter().map(|item| self.part(item))).deserialize_any(visitor)
            }
            Value::Map { entries, .. } => {
                let entries = entries.iter().map(|(key, value)| (self.part(key), self.part(value)));
                MapDeserializer::new(entries).deserialize_any(visitor)
            }
            Value::Struct(fields) => {
                let fields = fields.iter().map(|(name, value)| (*name, self.part(value)));
                MapDeserializer::new(fields).deserialize_any(visitor)
            }
            // Under `untagged` and `flatten`, serde expects an enum as JSON writes it.
            Value::Variant { name, content, .. } => match **content {
                Value::Unit | Value::Blank => visitor.visit_str(name),
                _ => MapDeserializer::new(iter::once((name.as_str(), self.part(content)))).deserialize_any(visitor),
            },
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Blank => visitor.visit_none(),
            Value::Option(_) => self.deserialize_any(visitor),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: Name, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Blank => Blank::TOP.deserialize_newtype_struct(name, visitor),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, of: Name, variants: Names, visitor: V) -> Result<V::Value, Error> {
        self.variants.borrow_mut().insert(of, variants);
        match self.value {
            Value::Blank => Blank::TOP.deserialize_enum(of, variants, visitor),
            Value::Variant { name, content, .. } => visitor.visit_enum(Chosen(name, self.part(content))),
            Value::Scalar(Scalar::Text(name)) => visitor.visit_enum(name.as_str().into_deserializer()),
            _ => self.deserialize_any(visitor),
        }
    }

    by_type_if_blank! {
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_f32() deserialize_f64() deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_bytes() deserialize_byte_buf() deserialize_seq() deserialize_map() deserialize_tuple(len: usize)
        deserialize_tuple_struct(name: Name, len: usize) deserialize_struct(name: Name, fields: Names)
    }

    forward_to_deserialize_any! { unit unit_struct identifier ignored_any }
}

impl IntoDeserializer<'_, Error> for Replay<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A variant's name, and the deserializer of its content.
pub struct Chosen<'a, D>(pub &'a str, pub D);

impl<'de, D: Deserializer<'de, Error = Error>> EnumAccess<'de> for Chosen<'_, D> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self))
    }
}

impl<'de, D: Deserializer<'de, Error = Error>> VariantAccess<'de> for Chosen<'_, D> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.1)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.1.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.1.deserialize_struct("", fields, visitor)
    }
}
