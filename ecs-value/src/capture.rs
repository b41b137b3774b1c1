//! From any `Serialize` to a tree.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec;
use core::any::type_name;

use serde::ser::{self, Serialize, Serializer};

use crate::{Error, Scalar, Value};

/// The serializer. Of each list and map it keeps the first `items`, and only counts the rest.
#[derive(Clone, Copy)]
pub struct Capture {
    /// How many it keeps.
    pub items: usize,
}

impl Capture {
    /// Keeps everything.
    pub const WHOLE: Self = Self { items: usize::MAX };

    fn open(self, value: Value) -> Result<Open, Error> {
        Ok(Open { capture: self, value, variant: None })
    }

    fn open_list(self, growable: bool) -> Result<Open, Error> {
        self.open(Value::List { items: vec![], len: 0, growable })
    }
}

fn variant(of: &'static str, name: &str, content: Value) -> Value {
    Value::Variant { of, name: name.into(), content: Box::new(content) }
}

macro_rules! scalars {
    ($($method:ident($Type:ty) $Scalar:ident),*) => {$(
        fn $method(self, value: $Type) -> Result<Value, Error> {
            Ok(Value::Scalar(Scalar::$Scalar(value.into())))
        }
    )*};
}

type Name = &'static str;

impl Serializer for Capture {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Open;
    type SerializeTuple = Open;
    type SerializeTupleStruct = Open;
    type SerializeTupleVariant = Open;
    type SerializeMap = Open;
    type SerializeStruct = Open;
    type SerializeStructVariant = Open;

    scalars!(serialize_i8(i8) I8, serialize_i16(i16) I16, serialize_i32(i32) I32, serialize_i64(i64) I64);
    scalars!(serialize_u8(u8) U8, serialize_u16(u16) U16, serialize_u32(u32) U32, serialize_u64(u64) U64);
    scalars!(serialize_i128(i128) I128, serialize_u128(u128) U128, serialize_f32(f32) F32, serialize_f64(f64) F64);
    scalars!(serialize_bool(bool) Bool, serialize_char(char) Char, serialize_str(&str) Text, serialize_bytes(&[u8]) Bytes);

    fn serialize_none(self) -> Result<Value, Error> {
        Ok(Value::Option(None))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Error> {
        Ok(Value::Option(Some(Box::new(value.serialize(self)?))))
    }

    fn serialize_unit(self) -> Result<Value, Error> {
        Ok(Value::Unit)
    }

    fn serialize_unit_struct(self, _: Name) -> Result<Value, Error> {
        Ok(Value::Unit)
    }

    fn serialize_unit_variant(self, of: Name, _: u32, name: Name) -> Result<Value, Error> {
        Ok(variant(of, name, Value::Unit))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<Value, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, of: Name, _: u32, name: Name, value: &T) -> Result<Value, Error>
    where
        T: Serialize + ?Sized,
    {
        Ok(variant(of, name, value.serialize(self)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Open, Error> {
        self.open_list(true)
    }

    /// Equal hash sets have different orders, so they are sorted. Only the name of the type tells one from a list.
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<Value, Error> {
        let mut open = self.open_list(true)?;
        items.into_iter().try_for_each(|item| open.push("", &item))?;
        if let Value::List { items, .. } = &mut open.value
            && type_name::<I>().split('<').next().is_some_and(|name| name.ends_with("HashSet"))
        {
            items.sort_by_cached_key(Value::to_string);
        }
        open.close()
    }

    fn serialize_tuple(self, _: usize) -> Result<Open, Error> {
        self.open_list(false)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Open, Error> {
        self.open_list(false)
    }

    fn serialize_tuple_variant(self, of: Name, _: u32, name: Name, _: usize) -> Result<Open, Error> {
        Ok(Open { variant: Some((of, name)), ..self.open_list(false)? })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Open, Error> {
        self.open(Value::Map { entries: vec![], len: 0 })
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Open, Error> {
        self.open(Value::Struct(vec![]))
    }

    fn serialize_struct_variant(self, of: Name, _: u32, name: Name, _: usize) -> Result<Open, Error> {
        Ok(Open { variant: Some((of, name)), ..self.open(Value::Struct(vec![]))? })
    }
}

/// A list, map or struct that is being filled.
pub struct Open {
    capture: Capture,
    value: Value,
    /// The enum and the variant whose content it is.
    variant: Option<(Name, Name)>,
}

impl Open {
    /// Adds an item, a key or a field.
    fn push<T: Serialize + ?Sized>(&mut self, name: Name, part: &T) -> Result<(), Error> {
        let capture = self.capture;
        match &mut self.value {
            Value::List { items, len, .. } => {
                *len += 1;
                if *len <= capture.items {
                    items.push(part.serialize(capture)?);
                }
            }
            Value::Map { entries, len } => {
                *len += 1;
                if *len <= capture.items {
                    // Edits find an entry by its key, so that is never cut short.
                    entries.push((part.serialize(Capture::WHOLE)?, Value::Unit));
                }
            }
            Value::Struct(fields) => fields.push((name, part.serialize(capture)?)),
            _ => unreachable!("nothing else is opened"),
        }
        Ok(())
    }

    fn close(self) -> Result<Value, Error> {
        Ok(match self.variant {
            Some((of, name)) => variant(of, name, self.value),
            None => self.value,
        })
    }
}

macro_rules! parts {
    ($($Trait:ident::$method:ident($($name:ident)?) as $key:expr),*) => {$(
        impl ser::$Trait for Open {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? part: &T) -> Result<(), Error> {
                self.push($key, part)
            }

            fn end(self) -> Result<Value, Error> {
                self.close()
            }
        }
    )*};
}

parts!(
    SerializeSeq::serialize_element() as "",
    SerializeTuple::serialize_element() as "",
    SerializeTupleStruct::serialize_field() as "",
    SerializeTupleVariant::serialize_field() as "",
    SerializeStruct::serialize_field(name) as name,
    SerializeStructVariant::serialize_field(name) as name
);

impl ser::SerializeMap for Open {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.push("", key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        if let Value::Map { entries, len } = &mut self.value
            && *len == entries.len()
            && let Some((_, slot)) = entries.last_mut()
        {
            *slot = value.serialize(self.capture)?;
        }
        Ok(())
    }

    fn end(self) -> Result<Value, Error> {
        self.close()
    }
}
