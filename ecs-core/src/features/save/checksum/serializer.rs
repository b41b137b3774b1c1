//! A serde format that only hashes. It leaves out what varies between platforms and runs: byte order, the bits of a
//! NaN, and the order of a map's entries.

use core::fmt::{self, Display, Write};

use serde::ser::{self, Serialize, Serializer};

use super::Digest;

/// A value's own `Serialize` gave an error.
#[derive(Debug)]
pub struct Failed;

impl Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value failed to serialize")
    }
}

impl ser::StdError for Failed {}

impl ser::Error for Failed {
    fn custom<T: Display>(_message: T) -> Self {
        Self
    }
}

type Done = Result<(), Failed>;

/// Ends a string. UTF-8 has no such byte.
const END_OF_TEXT: u8 = 0xff;

impl Write for Digest {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.write(piece.as_bytes());
        Ok(())
    }
}

macro_rules! integers {
    ($($method:ident: $Integer:ty),*) => {$(
        #[inline(always)]
        fn $method(self, value: $Integer) -> Done {
            self.write(&value.to_le_bytes());
            Ok(())
        }
    )*};
}

impl<'a> Serializer for &'a mut Digest {
    type Ok = ();
    type Error = Failed;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Entries<'a>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);

    #[inline]
    fn is_human_readable(&self) -> bool {
        false
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Done {
        self.serialize_u8(value.into())
    }

    #[inline]
    fn serialize_f32(self, value: f32) -> Done {
        self.serialize_u32(if value.is_nan() { u32::MAX } else { value.to_bits() })
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Done {
        self.serialize_u64(if value.is_nan() { u64::MAX } else { value.to_bits() })
    }

    #[inline]
    fn serialize_char(self, value: char) -> Done {
        self.serialize_u32(value.into())
    }

    fn serialize_str(self, value: &str) -> Done {
        self.write(value.as_bytes());
        self.serialize_u8(END_OF_TEXT)
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Done {
        write!(self, "{value}").map_err(|_| Failed)?;
        self.serialize_u8(END_OF_TEXT)
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.serialize_u64(value.len() as u64)?;
        self.write(value);
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Done {
        self.serialize_bool(false)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        (true, value).serialize(self)
    }

    #[inline]
    fn serialize_unit(self) -> Done {
        Ok(())
    }

    #[inline]
    fn serialize_unit_struct(self, _name: &str) -> Done {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _name: &str, index: u32, _variant: &str) -> Done {
        self.serialize_u32(index)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _name: &str, value: &T) -> Done {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, index: u32, _: &str, value: &T) -> Done {
        (index, value).serialize(self)
    }

    #[inline]
    fn serialize_seq(self, _len: Option<usize>) -> Result<Self, Failed> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple(self, _len: usize) -> Result<Self, Failed> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_struct(self, _name: &str, _len: usize) -> Result<Self, Failed> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_variant(self, _name: &str, index: u32, _variant: &str, _len: usize) -> Result<Self, Failed> {
        self.serialize_u32(index).map(|()| self)
    }

    fn serialize_map(self, _len: Option<usize>) -> Result<Entries<'a>, Failed> {
        Ok(Entries { map: self, entry: Digest::new(), sum: 0 })
    }

    #[inline]
    fn serialize_struct(self, _name: &str, _len: usize) -> Result<Self, Failed> {
        Ok(self)
    }

    #[inline]
    fn serialize_struct_variant(self, _name: &str, index: u32, _variant: &str, _len: usize) -> Result<Self, Failed> {
        self.serialize_u32(index).map(|()| self)
    }
}

/// Each element is announced, since a sequence need not know its length.
impl ser::SerializeSeq for &mut Digest {
    type Ok = ();
    type Error = Failed;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.serialize_some(value)
    }

    #[inline]
    fn end(self) -> Done {
        self.serialize_none()
    }
}

/// Implements the traits for values whose type fixes the number of fields.
macro_rules! fields {
    ($($Trait:ident::$method:ident($($key:ident)?)),*) => {$(
        impl ser::$Trait for &mut Digest {
            type Ok = ();
            type Error = Failed;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Done {
                value.serialize(&mut **self)
            }

            $(fn skip_field(&mut self, $key: &'static str) -> Done {
                self.serialize_str($key)
            })?

            #[inline]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

fields!(
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(_key),
    SerializeStructVariant::serialize_field(_key)
);

/// Sums the hashes of a map's entries, so that a `HashMap` gives the same on every run.
pub struct Entries<'a> {
    map: &'a mut Digest,
    entry: Digest,
    sum: u64,
}

impl ser::SerializeMap for Entries<'_> {
    type Ok = ();
    type Error = Failed;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.entry = Digest::new();
        key.serialize(&mut self.entry)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut self.entry)?;
        self.sum = self.sum.wrapping_add(self.entry.finish());
        Ok(())
    }

    fn end(self) -> Done {
        self.map.serialize_u64(self.sum)
    }
}
