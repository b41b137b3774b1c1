//! A deserializer that goes down one path of a type, notes what is asked for there, and gives up.
//!
//! It builds a value only to get past it, as for the first element of a tuple on the way to the second.

use core::any::type_name;
use core::cell::Cell;

use serde::de::value::{Error, StrDeserializer, U32Deserializer};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

type Name = &'static str;
type Names = &'static [Name];

/// How deep a value that is only built to be passed may nest.
const SAMPLE_DEPTH: u8 = 32;
/// Right for a handle as well.
const SAMPLE_U64: u64 = 1 << 32 | 1;

#[derive(Clone, Copy)]
pub struct Step {
    pub part: usize,
    /// Whether to ask for a struct's field by its name, which needs none of the others built.
    pub by_name: bool,
}

/// What was asked for at the end of a path.
#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Name,
    pub parts: usize,
    pub names: Names,
    /// Tells a type that has parts from the others in this program. It is not sent.
    pub owner: Option<Name>,
}

impl Node {
    fn new(kind: Name, parts: usize) -> Self {
        Self { kind, parts, names: &[], owner: None }
    }

    fn named(kind: Name, names: Names) -> Self {
        Self { kind, parts: names.len(), names, owner: None }
    }

    fn of<T>(self) -> Self {
        Self { owner: Some(type_name::<T>()), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    /// What is left of the path, or `None` in a value that is being built.
    path: Option<&'a [Step]>,
    found: &'a Cell<Option<Node>>,
    depth: u8,
}

fn stop() -> Error {
    de::Error::custom("")
}

impl<'a> Probe<'a> {
    pub fn new(path: &'a [Step], found: &'a Cell<Option<Node>>) -> Self {
        Self { path: Some(path), found, depth: 0 }
    }

    /// Stops here if the path ends, and otherwise gives the way to the parts.
    fn enter(self, node: Node) -> Result<Parts<'a>, Error> {
        let (step, inner) = match self.path {
            Some([]) => {
                self.found.set(Some(node));
                return Err(stop());
            }
            Some([step, rest @ ..]) => (Some(*step), Self { path: Some(rest), ..self }),
            None if self.depth == SAMPLE_DEPTH => return Err(stop()),
            None => (None, Self { depth: self.depth + 1, ..self }),
        };
        Ok(Parts { step, inner, node, next: 0 })
    }

    fn fields<'de, V: Visitor<'de>>(self, node: Node, visitor: V) -> Result<V::Value, Error> {
        let parts = self.enter(node)?;
        if parts.step.is_some_and(|step| step.by_name) { visitor.visit_map(parts) } else { visitor.visit_seq(parts) }
    }

    /// One that is being built is empty.
    fn collection(self, node: Node) -> Result<Parts<'a>, Error> {
        self.enter(if self.path.is_some() { node } else { Node { parts: 0, ..node } })
    }
}

macro_rules! leaves {
    ($($method:ident $kind:literal $visit:ident($($sample:expr)?))*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.enter(Node::new($kind, 0))?;
            visitor.$visit($($sample)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    leaves! {
        deserialize_bool "bool" visit_bool(false) deserialize_char "char" visit_char('1')
        deserialize_i8 "i8" visit_i8(1) deserialize_i16 "i16" visit_i16(1) deserialize_i32 "i32" visit_i32(1)
        deserialize_i64 "i64" visit_i64(1) deserialize_i128 "i128" visit_i128(1)
        deserialize_u8 "u8" visit_u8(1) deserialize_u16 "u16" visit_u16(1) deserialize_u32 "u32" visit_u32(1)
        deserialize_u64 "u64" visit_u64(SAMPLE_U64) deserialize_u128 "u128" visit_u128(1)
        deserialize_f32 "f32" visit_f32(1.0) deserialize_f64 "f64" visit_f64(1.0)
        deserialize_str "text" visit_str("1") deserialize_string "text" visit_str("1")
        deserialize_bytes "bytes" visit_bytes(&[1; 16]) deserialize_byte_buf "bytes" visit_bytes(&[1; 16])
        deserialize_unit "unit" visit_unit() deserialize_any "any" visit_unit()
        deserialize_ignored_any "any" visit_unit() deserialize_identifier "any" visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let parts = self.enter(Node::new("option", 1))?;
        if parts.step.is_some() { visitor.visit_some(parts.inner) } else { visitor.visit_none() }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.collection(Node::new("list", 1).of::<V::Value>())?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.collection(Node::new("map", 2).of::<V::Value>())?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.enter(Node::new("tuple", len).of::<V::Value>())?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: Name, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: Name, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.fields(Node::named("struct", fields).of::<V::Value>(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: Name, variants: Names, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self.enter(Node::named("enum", variants).of::<V::Value>())?)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.enter(Node::new("unit", 0)).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.enter(Node::new("tuple", len))?)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.fields(Node::named("struct", fields), visitor)
    }
}

/// The parts of a value, of which the path goes on into one at most.
struct Parts<'a> {
    step: Option<Step>,
    inner: Probe<'a>,
    node: Node,
    next: usize,
}

impl<'a> Parts<'a> {
    fn take(&mut self) -> Option<Probe<'a>> {
        let part = self.next;
        self.next += 1;
        let path = self.inner.path.filter(|_| self.step.is_some_and(|step| step.part == part));
        (part < self.node.parts).then_some(Probe { path, ..self.inner })
    }
}

impl<'de> SeqAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.take().map(|probe| seed.deserialize(probe)).transpose()
    }
}

impl<'de> MapAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        match self.step.filter(|step| self.next == 0 && step.part < self.node.names.len()) {
            Some(Step { part, .. }) => {
                self.next = part;
                seed.deserialize(StrDeserializer::new(self.node.names[part])).map(Some)
            }
            None => self.next_element_seed(seed),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.take().ok_or_else(stop)?)
    }
}

impl<'a, 'de> EnumAccess<'de> for Parts<'a> {
    type Error = Error;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>), Error> {
        let variant = self.step.map_or(0, |step| step.part as u32);
        Ok((seed.deserialize(U32Deserializer::new(variant))?, self.inner))
    }
}
