//! One part of a text, whatever the format says that it is.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::keys::{FieldName, VariantName};
use super::{Next, Reader, buffered};
use crate::question::{Asked, Name, NameList, Step};
use crate::{Error, Scalar, Value};

/// From this item on, those of a list are taken to be of the first one's type.
const DISTINCT_ITEMS: usize = 4;

pub struct Part<'r, 'a> {
    pub(super) reader: &'r mut Reader<'a>,
    pub asked: Asked,
}

macro_rules! scalars {
    ($($method:ident($Type:ty) $Scalar:ident),*) => {$(
        fn $method<E: de::Error>(self, scalar: $Type) -> Result<Value, E> {
            self.reader.checked(Value::Scalar(Scalar::$Scalar(scalar.into())))
        }
    )*};
}

impl<'de> Visitor<'de> for Part<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reader.place().map(|place| place.expecting()).unwrap_or_default())
    }

    scalars!(visit_i64(i64) I64, visit_u64(u64) U64, visit_i128(i128) I128, visit_u128(u128) U128, visit_f64(f64) F64);
    scalars!(visit_bool(bool) Bool, visit_char(char) Char, visit_str(&str) Text, visit_bytes(&[u8]) Bytes);

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        let is_null = self.reader.of.is_some() && crate::is_null::<E>(de::Unexpected::Unit);
        self.reader.checked(if is_null { Value::Option(None) } else { Value::Unit })
    }

    fn visit_none<E: de::Error>(self) -> Result<Value, E> {
        self.reader.checked(Value::Option(None))
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        let content = self.reader.within(Step::Some, |reader| Next(reader).deserialize(from))?;
        Ok(Value::Option(Some(Box::new(content))))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        self.reader.within(Step::Newtype, |reader| Next(reader).deserialize(from))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut seq: S) -> Result<Value, S::Error> {
        let Self { reader, asked } = self;
        let fields = if let Asked::Struct(_, names) = asked { reader.fields(names) } else { None };
        let most = match asked {
            Asked::Tuple(len) | Asked::TupleStruct(_, len) => Some(len),
            Asked::Struct(_, names) => Some(fields.as_ref().map_or(names.len(), Vec::len)),
            _ => None,
        };
        let mut items: Vec<Value> = Vec::new();
        while Some(items.len()) != most {
            let before = if most.is_some() || items.len() < DISTINCT_ITEMS { &items[..] } else { &[] };
            let step = Step::Item(before.iter().map(abridged).collect());
            let Some(item) = reader.within(step, |reader| seq.next_element_seed(Next(reader)))? else { break };
            items.push(item);
        }
        if Some(items.len()) == most && seq.next_element::<de::IgnoredAny>()?.is_some() {
            return Err(de::Error::custom(Error::too_many(items.len())));
        }
        Ok(match (reader.checked(Value::list(items, most.is_none()))?, fields) {
            (Value::List { items, .. }, Some(fields)) => Value::Struct(fields.into_iter().zip(items).collect()),
            (list, _) => list,
        })
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Value, M::Error> {
        let value = match self.asked {
            Asked::Struct(_, names) => self.reader.read_struct(names, map)?,
            _ => self.reader.read_map(map)?,
        };
        match self.asked {
            Asked::Struct(..) | Asked::Map | Asked::Any => self.reader.checked(value),
            _ => self.reader.checked(value.unchecked()),
        }
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        let Asked::Enum(of, names) = self.asked else {
            return Err(de::Error::invalid_type(de::Unexpected::Enum, &self));
        };
        let ((name, asked), variant) = access.variant_seed(VariantName(self.reader, names))?;
        let content = self.reader.within(Step::Variant(name.clone()), |reader| match asked {
            Asked::Tuple(len) => variant.tuple_variant(len, Part { reader, asked }),
            Asked::Struct(_, fields) => {
                variant.struct_variant(fields, Part { reader, asked }).map_err(|e| suggest(e, fields))
            }
            Asked::Newtype(_) => reader.within(Step::Newtype, |reader| variant.newtype_variant_seed(Next(reader))),
            _ => variant.unit_variant().map(|()| Value::Unit),
        })?;
        self.reader.checked(Value::Variant { of, name, content: Box::new(content) })
    }
}

/// TOML looks at the fields of a variant itself, and suggests none.
fn suggest<E: de::Error>(error: E, fields: NameList) -> E {
    let message = error.to_string();
    let unknown = message.strip_prefix("unexpected keys in table: ").and_then(|keys| keys.split(',').next());
    unknown.map_or(error, |name| E::custom(Error::unknown("field", name, fields.iter().copied())))
}

impl Reader<'_> {
    fn read_struct<'de, M: MapAccess<'de>>(&mut self, names: NameList, mut map: M) -> Result<Value, M::Error> {
        // Serde shows such an enum as a struct of a tag and a content, whose type depends on the tag.
        let is_enum =
            names.len() == 2 && self.place().is_some_and(|at| at.expecting().starts_with("adjacently tagged"));
        let mut fields: Vec<(Name, Value)> = Vec::new();
        while let Some(name) = map.next_key_seed(FieldName { reader: self, names, read: &fields })? {
            let value = match fields.first() {
                Some((tag, value)) if is_enum && *tag == names[0] => {
                    let step = Step::Entry(Some((Value::text(tag), value.clone())), Value::text(name));
                    self.within(step, |reader| map.next_value_seed(Next(reader)))?
                }
                _ if is_enum && name != names[0] => map.next_value_seed(Flattened)?,
                _ => self.within(Step::Field(name), |reader| map.next_value_seed(Next(reader)))?,
            };
            fields.push((name, value));
        }
        Ok(if is_enum { Value::Struct(fields).unchecked() } else { Value::Struct(fields) })
    }

    fn read_map<'de, M: MapAccess<'de>>(&mut self, mut map: M) -> Result<Value, M::Error> {
        let is_struct = self.within(Step::Key, |reader| reader.ask().asked == Some(Asked::Identifier));
        let (mut entries, mut keys) = (Vec::new(), BTreeSet::new());
        while let Some(key) = self.within(Step::Key, |reader| map.next_key_seed(Next(reader)))? {
            if !keys.insert(key.key()) {
                let key = key.to_string();
                return Err(de::Error::custom(format_args!("`{}` is there twice; keep one", key.escape_debug())));
            }
            let value = self.within(Step::Entry(None, key.clone()), |reader| {
                if is_struct && reader.ask().asked == Some(Asked::Any) {
                    return map.next_value_seed(Flattened);
                }
                map.next_value_seed(Next(reader))
            })?;
            entries.push((key, value));
        }
        Ok(if is_struct && entries.is_empty() { Value::Struct(Vec::new()) } else { Value::map(entries) })
    }
}

/// A value that its type looks at only when it has those beside it, so that it cannot be checked yet.
struct Flattened;

impl<'de> DeserializeSeed<'de> for Flattened {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        buffered(from).map(Value::unchecked)
    }
}

/// An item that is replayed only to get to the next, so that a long list there is not replayed for each part of that.
fn abridged(value: &Value) -> Value {
    match value {
        Value::List { items, growable: true, .. } => Value::list(items.iter().take(4).map(abridged).collect(), true),
        Value::List { items, .. } => Value::list(items.iter().map(abridged).collect(), false),
        Value::Struct(fields) => Value::Struct(fields.iter().map(|(name, value)| (*name, abridged(value))).collect()),
        _ => value.clone(),
    }
}
