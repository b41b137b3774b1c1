//! A serde format that writes one line for people to read, since a value need not be `Debug`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use serde::de::value::Error;
use serde::ser::{self, Serialize, Serializer};

/// It leaves out the names of structs, and sorts a map's entries.
pub struct Text;

impl Text {
    pub fn of<T: Serialize + ?Sized>(value: &T) -> String {
        value.serialize(Self).unwrap_or_else(|error| format!("<{error}>"))
    }
}

type Name = &'static str;
type Line = Result<String, Error>;

fn open(name: Name, brackets: [char; 2]) -> Result<Open, Error> {
    Ok(Open { name, brackets, parts: Vec::new() })
}

const ROUND: [char; 2] = ['(', ')'];

macro_rules! as_debug {
    ($($method:ident: $Type:ty),*) => {$(
        fn $method(self, value: $Type) -> Line {
            Ok(format!("{value:?}"))
        }
    )*};
}

macro_rules! opening {
    ($($method:ident($($argument:tt: $Type:ty),*) => $open:expr;)*) => {$(
        fn $method(self, $($argument: $Type),*) -> Result<Open, Error> {
            $open
        }
    )*};
}

impl Serializer for Text {
    type Ok = String;
    type Error = Error;
    type SerializeSeq = Open;
    type SerializeTuple = Open;
    type SerializeTupleStruct = Open;
    type SerializeTupleVariant = Open;
    type SerializeMap = Open;
    type SerializeStruct = Open;
    type SerializeStructVariant = Open;

    as_debug!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    as_debug!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);
    as_debug!(serialize_f32: f32, serialize_f64: f64, serialize_bool: bool, serialize_char: char);
    as_debug!(serialize_str: &str, serialize_bytes: &[u8]);

    opening! {
        serialize_seq(_: Option<usize>) => open("", ['[', ']']);
        serialize_map(_: Option<usize>) => open("", ['{', '}']);
        serialize_tuple(_: usize) => open("", ROUND);
        serialize_tuple_struct(_: Name, _: usize) => open("", ROUND);
        serialize_struct(_: Name, _: usize) => open("", ROUND);
        serialize_tuple_variant(_: Name, _: u32, variant: Name, _: usize) => open(variant, ROUND);
        serialize_struct_variant(_: Name, _: u32, variant: Name, _: usize) => open(variant, ROUND);
    }

    /// Without quotes, which suits a handle.
    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Line {
        Ok(value.to_string().escape_debug().to_string())
    }

    fn serialize_none(self) -> Line {
        Ok("None".into())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Line {
        Ok(format!("Some({})", Self::of(value)))
    }

    fn serialize_unit(self) -> Line {
        Ok("()".into())
    }

    fn serialize_unit_struct(self, name: Name) -> Line {
        Ok(name.into())
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Line {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Line {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, variant: Name, value: &T) -> Line {
        Ok(format!("{variant}({})", Self::of(value)))
    }
}

/// A value with parts, while they are written.
pub struct Open {
    name: Name,
    brackets: [char; 2],
    parts: Vec<String>,
}

impl Open {
    fn close(self) -> Line {
        Ok(format!("{}{}{}{}", self.name, self.brackets[0], self.parts.join(", "), self.brackets[1]))
    }
}

macro_rules! parts {
    ($($Trait:ident::$method:ident($($key:ident)?)),*) => {$(
        impl ser::$Trait for Open {
            type Ok = String;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), Error> {
                self.parts.push([$($key, ": ",)? &Text::of(value)[..]].concat());
                Ok(())
            }

            fn end(self) -> Line {
                self.close()
            }
        }
    )*};
}

parts!(
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(key),
    SerializeStructVariant::serialize_field(key)
);

impl ser::SerializeMap for Open {
    type Ok = String;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.parts.push(Text::of(key) + ": ");
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        if let Some(entry) = self.parts.last_mut() {
            entry.push_str(&Text::of(value));
        }
        Ok(())
    }

    fn end(mut self) -> Line {
        self.parts.sort_unstable();
        self.close()
    }
}
